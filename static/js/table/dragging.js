// Dragging a card from the hand. What moves is a stand-in, so no update can pull it from under the finger.

import { ghost } from "./motion.js";

const SLOP = 10;

function distance(element, { clientX, clientY }) {
  const box = element.getBoundingClientRect();
  return Math.hypot(box.x + box.width / 2 - clientX, box.y + box.height / 2 - clientY);
}

/** The card or slot that a drop here is aimed at: the one under the pointer, else the nearest that fits. */
function aimedAt(root, event) {
  const under = document.elementFromPoint(event.clientX, event.clientY)?.closest("#bout .card:only-child, .slot");
  const [nearest] = [...root.querySelectorAll(".target")].sort((a, b) => distance(a, event) - distance(b, event));
  return under ?? nearest;
}

const overTable = (root, event) => event.clientY < root.querySelector("#hand").getBoundingClientRect().top - SLOP;

/** A mouse let go over the card that it picked up would also click it, and so play it. */
function swallowClick() {
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  addEventListener("pointerdown", () => removeEventListener("click", swallow, true), { once: true });
  setTimeout(() => removeEventListener("click", swallow, true));
}

export function listenToDrags(currentTable) {
  let drag = null;

  function aim(element) {
    drag.table.root.querySelector(".aimed")?.classList.remove("aimed");
    element?.classList.add("aimed");
  }

  function finish(event) {
    if (event.pointerId !== drag?.pointerId) return;
    const { table, card, standIn } = drag;
    aim(null);
    drag = null;
    if (!standIn) return;
    swallowClick();
    const onTable = event.type === "pointerup" && overTable(table.root, event);
    const place = aimedAt(table.root, event);
    const box = standIn.getBoundingClientRect();
    standIn.remove();
    card.classList.remove("dragged");
    table.player.drop(card.dataset.card, { onTable, place, box });
  }

  document.addEventListener("pointerdown", (event) => {
    const card = event.target.closest("#hand button.card");
    if (!card || !currentTable().player.form || drag || event.button) return;
    drag = { table: currentTable(), card, pointerId: event.pointerId, x: event.clientX, y: event.clientY };
  });

  document.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.standIn) {
      if (Math.hypot(x, y) < SLOP) return;
      drag.standIn = ghost(drag.card.dataset.card, drag.card.getBoundingClientRect());
      drag.standIn.classList.add("held");
      drag.card.classList.add("dragged");
      drag.table.player.lift(drag.card.dataset.card);
    }
    drag.standIn.style.translate = `${x}px ${y}px`;
    aim(overTable(drag.table.root, event) ? aimedAt(drag.table.root, event) : null);
  });

  document.addEventListener("pointerup", finish);
  document.addEventListener("pointercancel", finish);
}
