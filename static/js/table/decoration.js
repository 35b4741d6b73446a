// What can be worked out from the fragments is added here, and never crosses the socket.

const MOST_BACKS = 9;

function nameCards(root) {
  const words = JSON.parse(root.querySelector("#card-words").textContent);
  for (const card of root.querySelectorAll(".card[data-card]")) {
    const code = card.dataset.card;
    const trump = code.endsWith(root.dataset.trump);
    const covered = card.parentElement.matches("#bout > p") && card.nextElementSibling;
    const notes = [trump && words.trump, covered && words.covered, "checked" in card.dataset && words.checked];
    const name = words.card.replace("{rank}", words.ranks[code.slice(0, -1)]).replace("{suit}", words.suits[code.at(-1)]);
    card.setAttribute("aria-label", [name, ...notes.filter(Boolean)].join(", "));
    card.classList.toggle("trump", trump);
    if (!card.matches("button")) card.setAttribute("role", "img");
  }
  root.querySelector("#stock .suit")?.setAttribute("aria-label", `${words.trump}: ${words.suits[root.dataset.trump]}`);
}

function fanBacks(seat) {
  const fan = seat.querySelector(".seat-fan");
  const count = Math.min(MOST_BACKS, seat.querySelector("div > b").textContent);
  if (fan.childElementCount === count) return;
  const backs = Array.from({ length: count }, (_, index) => {
    const back = document.createElement("span");
    back.className = "card";
    back.style.rotate = `${(index - (count - 1) / 2) * Math.min(15, 76 / count)}deg`;
    return back;
  });
  fan.replaceChildren(...backs);
}

export function decorate(root) {
  nameCards(root);
  root.querySelectorAll(".seat").forEach(fanBacks);
  const { room } = root.querySelector("#bout").dataset;
  root.querySelector(".bout-room").classList.toggle("shown", room !== undefined);
  root.querySelector(".bout-room b").textContent = room ?? "";
}
