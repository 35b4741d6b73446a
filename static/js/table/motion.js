// Cards travel from where they were to where a change has put them.

const FLIGHT = { duration: 320, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)", fill: "backwards" };
const DRAW_GAP = 70;
const PICK_UP_TIME = 260;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const cardsOn = (root) => [...root.querySelectorAll("#hand .card, #bout .card")];
const boxOf = (element) => element.getBoundingClientRect();
const countAt = (seat) => Number(seat.querySelector("b").textContent);
const seatsOn = (root) => [...root.querySelectorAll(".seat > div")];

/** Where the layout puts a card, whatever animation it is in the middle of. */
function placeOf(card) {
  const parent = boxOf(card.offsetParent ?? card);
  return [parent.x + card.offsetLeft, parent.y + card.offsetTop, card.offsetWidth].join();
}

function offset(from, to) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return { translate: `${x}px ${y}px`, scale: Math.min(from.width, from.height) / to.width };
}

function arrive(card, from, delay = 0) {
  for (const animation of card.getAnimations()) if (animation.id === "flight") animation.cancel();
  const start = offset(from, boxOf(card));
  const frames = [{ ...start, opacity: delay ? 0 : 1 }, { opacity: 1, offset: 0.1 }, { translate: "0 0", scale: 1 }];
  card.animate(frames, { ...FLIGHT, delay, id: "flight" });
}

/** A stand-in that only flies. It lives outside the table, so nothing counts it as a card in play. */
export function ghost(code, box) {
  const card = document.createElement("span");
  card.className = "card ghost";
  if (code) card.dataset.card = code;
  card.style.setProperty("--card-width", `${Math.min(box.width, box.height)}px`);
  Object.assign(card.style, { left: `${box.x}px`, top: `${box.y}px` });
  document.body.append(card);
  return card;
}

function depart(code, from, to, delay = 0) {
  const card = ghost(code, from);
  const frames = [{ opacity: code ? 1 : 0 }, { opacity: 1, offset: 0.1 }, { opacity: 1, offset: 0.9 }, { ...offset(to, from), opacity: 0 }];
  card.animate(frames, { ...FLIGHT, duration: 460, delay }).onfinish = () => card.remove();
}

export function snapshot(root) {
  const cards = cardsOn(root).map((card) => [card.dataset.card, { card, box: boxOf(card), place: placeOf(card) }]);
  return {
    cards: new Map(cards),
    counts: seatsOn(root).map((seat) => countAt(seat)),
    stock: Number(root.querySelector("#stock").dataset.cards),
    bout: { ...root.querySelector("#bout").dataset },
  };
}

export const beforeTheDeal = (root) => ({ cards: new Map(), counts: seatsOn(root).map(() => 0), stock: Infinity, bout: {} });

/** `mover` is the seat whose move this change shows. */
export function animate(root, before, mover) {
  if (reducedMotion.matches || document.hidden) return;
  const seatBox = (seat) => boxOf(root.querySelector(`#seat-${seat}`).parentElement.querySelector(".avatar"));
  const stock = boxOf(root.querySelector(".stock-place"));
  const { ended, taker } = before.bout;
  const drawing = Number(root.querySelector("#stock").dataset.cards) < before.stock;
  const gone = new Map(before.cards);
  let wait = ended ? PICK_UP_TIME : 1;

  for (const card of cardsOn(root)) {
    const was = before.cards.get(card.dataset.card);
    gone.delete(card.dataset.card);
    if (was) {
      if (was.card !== card || was.place !== placeOf(card)) arrive(card, was.box);
    } else if (card.closest("#bout")) {
      if (mover) arrive(card, seatBox(mover));
    } else if (drawing) arrive(card, stock, (wait += DRAW_GAP));
  }

  if (ended) {
    const heap = taker ? seatBox(taker) : boxOf(root.querySelector(".discard-place"));
    for (const [code, { box }] of gone) depart(code, box, heap);
  }

  if (!drawing) return;
  seatsOn(root).forEach((seat, index) => {
    if (seat.closest(".near")) return;
    const number = seat.id.replace("seat-", "");
    const pickedUp = number === taker ? gone.size : 0;
    const drawn = Math.min(6, countAt(seat) - before.counts[index] - pickedUp);
    const to = seatBox(number);
    for (let count = 0; count < drawn; count++) depart(null, stock, to, PICK_UP_TIME + count * DRAW_GAP);
  });
}

export function shake(element) {
  if (reducedMotion.matches) return;
  element.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 240);
}
