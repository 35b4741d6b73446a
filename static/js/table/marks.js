// Shows what the player can do now: playable cards, places for the chosen one, buttons, the Mentor's hint.

import { cardIn, parseMove, placeFor } from "./moves.js";

function markOnly(root, name, elements) {
  for (const element of root.querySelectorAll(`.${name}`)) if (!elements.includes(element)) element.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}

function hinted(root) {
  const text = root.querySelector("#hint").dataset.move;
  if (!text) return [];
  const move = parseMove(text);
  const button = root.querySelector(move.kind === "challenge" ? "#challenge" : `button[data-move="${move.kind}"]`);
  return [button, root.querySelector(`:is(#hand, #bout) [data-card="${move.card}"]`), placeFor(root, move)];
}

function promptFor({ mode, selected, passesByItself }, chosen) {
  if (passesByItself) return "passing";
  if (chosen.length) return mode === "cheat" ? "placeCheat" : "place";
  return selected ? "confirm" : mode;
}

export function markChoices(player) {
  const { root, offered, selected, mode } = player;
  const [hand, bout] = [root.querySelector("#hand"), root.querySelector("#bout")];
  const chosen = player.optionsFor(selected);
  const challenges = offered.filter(({ kind }) => kind === "challenge");
  const playable = [...hand.children].filter((card) => player.optionsFor(card.dataset.card).length);
  const targets = mode === "challenge" ? challenges.map(({ card }) => cardIn(bout, card)) : chosen.map((move) => placeFor(root, move));

  root.querySelector('.slot[data-kind="transfer"]').hidden = ![...chosen, ...offered.filter(({ cheat }) => !cheat)].some(({ kind }) => kind === "transfer");
  root.querySelector('.slot[data-kind="attack"]').hidden = !chosen.some(({ kind, cheat }) => kind === "attack" && cheat);
  root.classList.toggle("deciding", offered.some(({ kind, cheat }) => kind !== "challenge" && !cheat));
  root.classList.toggle("cheating", mode === "cheat");
  markOnly(root, "playable", playable);
  markOnly(root, "target", targets);
  markOnly(root, "selected", [cardIn(hand, selected) ?? cardIn(bout, selected)]);
  markOnly(root, "hinted", player.pending.length ? [] : hinted(root));

  // One stop for Tab in the hand; the arrows do the rest.
  const stop = hand.querySelector(":focus") ?? playable[0] ?? hand.firstElementChild;
  for (const card of hand.children) {
    card.tabIndex = card === stop ? 0 : -1;
    if (playable.includes(card)) card.setAttribute("aria-describedby", "playable-note");
    else card.removeAttribute("aria-describedby");
  }
  for (const card of bout.querySelectorAll(".card")) card.tabIndex = targets.includes(card) ? 0 : -1;

  // Buttons are never really disabled: that would throw the focus off them.
  const enabled = { take: player.find("take"), done: player.find("pass"), cheat: offered.some(({ cheat }) => cheat), challenge: challenges.length, mentor: offered.length };
  for (const [id, possible] of Object.entries(enabled)) root.querySelector(`#${id}`)?.setAttribute("aria-disabled", !possible);
  for (const button of root.querySelectorAll("[data-mode]")) button.setAttribute("aria-pressed", button.dataset.mode === mode);

  const prompt = root.querySelector("#prompt");
  const text = prompt.dataset[promptFor(player, chosen)] ?? "";
  if (prompt.textContent !== text) prompt.textContent = text;
}
