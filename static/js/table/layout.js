// Sizes the hand and the bout so that any number of cards fits, with every index showing.

const INDEX_WIDTH = 0.42;
const FINGER = 28;
const SHRINK_BY_ROWS = [1, 0.84, 0.72, 0.62, 0.56];
const PAIR = { width: 1.5, height: 1.68 };

function setPixels(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, `${value}px`);
}

function fullCardWidth(root) {
  const landscape = root.clientWidth > 1.3 * root.clientHeight;
  return Math.max(52, Math.min(root.clientWidth / 4.4, root.clientHeight * (landscape ? 0.145 : 0.12), 132));
}

/** Once the game is `over` nobody has to press a card, so the hand closes into one row and leaves room for the result. */
function fitHand(hand, full, over) {
  const cards = [...hand.children];
  const space = hand.parentElement.clientWidth - 24;
  for (const [index, shrink] of SHRINK_BY_ROWS.entries()) {
    const width = Math.floor(Math.max(full * shrink, 48));
    const columns = Math.max(1, Math.ceil(cards.length / (index + 1)));
    const step = Math.floor(Math.min(width * 0.8, (space - width) / Math.max(1, columns - 1)));
    setPixels(hand, { "card-width": width, "full-width": full, step });
    hand.style.setProperty("--columns", columns);
    hand.classList.toggle("in-rows", index > 0);
    if (over || step >= Math.max(FINGER, width * INDEX_WIDTH)) break;
  }
  // From -1 at the left edge of the fan to 1 at the right.
  const middle = (cards.length - 1) / 2;
  cards.forEach((card, index) => card.style.setProperty("--place", (index - middle) / Math.max(middle, 2.5)));
}

function fitBout(area, full) {
  const places = Math.max(1, area.querySelectorAll("#bout > p, .slot:not([hidden])").length);
  let best = 0;
  for (let rows = 1; rows <= places; rows++) {
    const across = area.clientWidth / Math.ceil(places / rows) / PAIR.width;
    best = Math.max(best, Math.min(across, area.clientHeight / rows / PAIR.height));
  }
  setPixels(area, { "card-width": Math.floor(Math.min(best - 0.5, full * 0.88)) });
}

export function fit(root) {
  const full = fullCardWidth(root);
  fitHand(root.querySelector("#hand"), full, root.querySelector("#result").hasChildNodes());
  fitBout(root.querySelector(".bout"), full);
}
