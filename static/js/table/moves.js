// The moves that the server offers, such as "cover 9H 7H". The browser knows no rules beyond this list.

export function parseMove(text, cheat = false) {
  const [kind, card, target] = text.split(" ");
  return { text, kind, card, target, cheat };
}

export function offeredMoves(element) {
  const read = (list, cheat) => (list ? list.split(",").map((text) => parseMove(text, cheat)) : []);
  return [...read(element.textContent, false), ...read(element.dataset.cheats, true)];
}

export const playsACard = ({ kind }) => ["attack", "cover", "transfer"].includes(kind);

export const cardIn = (element, code) => element.querySelector(`[data-card="${code}"]`);

/** Where a move puts its card: on another card, or in a slot beside the bout. */
export function placeFor(root, { kind, target }) {
  return target ? cardIn(root.querySelector("#bout"), target) : root.querySelector(`.slot[data-kind="${kind}"]`);
}

/** Lays a card where it will be if the server accepts the move. */
export function foresee(move, hand, bout) {
  const card = cardIn(hand, move.card);
  if (!card) return;
  if (move.target) {
    cardIn(bout, move.target)?.after(card);
    return;
  }
  const pair = document.createElement("p");
  pair.append(card);
  bout.append(pair);
}
