// What the player is in the middle of: choosing, cheating, challenging, or waiting for the server's answer.

import { markChoices } from "./marks.js";
import { shake } from "./motion.js";
import { cardIn, foresee, offeredMoves, parseMove, placeFor, playsACard } from "./moves.js";
import { sound } from "./sound.js";

const SAME_SPOT = 16;
const AUTO_PASS_DELAY = { prompt: () => 800, disguised: () => 900 + Math.random() * 1600 };

let connections = 0;
document.addEventListener("htmx:wsOpen", () => connections++);

export class Player {
  /** Moves sent and not yet answered. */
  pending = [];
  /** A card of the hand waiting for its place, or one on the table about to be challenged. */
  selected = null;
  /** "cheat" or "challenge", while that button is pressed. */
  mode = null;
  #autoPass = null;
  #clickThatPlayed = null;

  constructor(table) {
    this.table = table;
    this.root = table.root;
    this.form = table.part("move");
    if (!this.form) return;
    this.root.addEventListener("click", (event) => this.#click(event));
    for (const failure of ["htmx:responseError", "htmx:sendError"]) {
      this.form.addEventListener(failure, () => table.paint({ change: () => (this.pending = []) }));
    }
  }

  /** The offered moves that those on their way have not overtaken. */
  get offered() {
    const pending = this.pending.filter((move) => !move.hopeless);
    if (!this.form || this.table.bout.dataset.ended || !pending.every(playsACard)) return [];
    const used = new Set(pending.flatMap(({ card, target }) => [card, target]).filter(Boolean));
    const stillOpen = (move) => !pending.length || (playsACard(move) && move.kind === pending[0].kind && !used.has(move.card) && !used.has(move.target));
    return offeredMoves(this.table.part("moves")).filter(stillOpen);
  }

  optionsFor(card) {
    return this.offered.filter((move) => playsACard(move) && move.card === card && (!move.cheat || this.mode === "cheat"));
  }

  find(text) {
    return this.offered.find((move) => move.text === text);
  }

  get passesByItself() {
    const wanted = { prompt: true, disguised: "autoPass" in document.body.dataset }[this.root.dataset.autoPass];
    return Boolean(wanted && this.offered.length === 1 && this.find("pass"));
  }

  foresee(hand, bout) {
    for (const move of this.pending) if (playsACard(move) && !move.hopeless) foresee(move, hand, bout);
    return { hand, bout };
  }

  /** The server has spoken; `afresh` means that it redrew everything. */
  heard({ moved, afresh }) {
    const unanswered = (move) => playsACard(move) && cardIn(this.table.hand, move.card);
    // A move made offline goes out on the next connection, whose first redraw does not answer it yet.
    if (afresh) this.pending = this.pending.filter((move) => move.heldFor === connections && unanswered(move));
    else if (moved) this.pending = this.pending.filter(unanswered);
    if (moved) this.stop();
  }

  refused(reason) {
    const automatic = this.pending[0]?.automatic;
    this.pending = [];
    if (automatic) return;
    sound("refusal");
    document.dispatchEvent(new CustomEvent("toast", { detail: { value: reason, level: "error" } }));
  }

  mark() {
    if (!this.form) return;
    const possible = { cheat: (move) => move.cheat, challenge: (move) => move.kind === "challenge" }[this.mode];
    if (possible && !this.offered.some(possible)) this.mode = null;
    if (!this.optionsFor(this.selected).length && !this.find(`challenge ${this.selected}`)) this.selected = null;
    markChoices(this);
    if (!this.passesByItself) this.stop();
    else this.#autoPass ??= setTimeout(() => this.#play({ ...this.find("pass"), automatic: true }), AUTO_PASS_DELAY[this.root.dataset.autoPass]());
  }

  stop() {
    clearTimeout(this.#autoPass);
    this.#autoPass = null;
  }

  /** Returns a function that moves the focus into the hand if its element has since left the table. */
  holdFocus() {
    const focused = document.activeElement;
    if (!focused.matches("#hand .card, #bout .card, .slot")) return () => {};
    const index = Math.max(0, [...this.table.part("hand").children].indexOf(focused));
    return () => {
      if (focused.isConnected && !focused.hidden) return;
      const cards = this.table.part("hand").children;
      (cards[index] ?? cards[cards.length - 1] ?? this.table.part("done"))?.focus({ preventScroll: true });
    };
  }

  cancel() {
    const card = cardIn(this.table.part("hand"), this.selected);
    this.#choose(null, null);
    card?.focus();
  }

  lift(card) {
    this.#choose(card, this.mode === "cheat" ? "cheat" : null);
  }

  /** `place` is undefined for a drop on bare felt; `box` is where the card was let go. */
  drop(card, { onTable, place, box }) {
    const options = this.optionsFor(card);
    const move = options.find((option) => placeFor(this.root, option) === place) ?? options.find(({ kind }) => kind === "attack");
    if (onTable && move) return this.#play(move, { card, box });
    this.selected = null;
    this.table.paint({ from: { card, box } });
    if (onTable) this.#askWhyNot(card, place);
  }

  #choose(selected, mode = this.mode) {
    Object.assign(this, { selected, mode });
    this.table.paint();
  }

  #click(event) {
    const button = event.target.closest("button");
    // The second half of a double click would land on whichever card slid into the gap.
    const last = this.#clickThatPlayed;
    if (event.detail > 1 && last && Math.hypot(event.x - last.x, event.y - last.y) < SAME_SPOT) return;
    const sent = this.pending.length;
    const byKeyboard = event.detail === 0;
    if (!button) this.#choose(null, null);
    else if (button.matches("#hand .card")) this.#pickCard(button, byKeyboard);
    else if (button.matches("#bout .card, .slot")) this.#pickPlace(button, byKeyboard);
    else if ("resigns" in button.dataset) this.#play(parseMove("resign"));
    else if (button.dataset.move) this.#play(this.find(button.dataset.move));
    else if (button.dataset.mode && button.ariaDisabled !== "true") this.#pickMode(button.dataset.mode, byKeyboard);
    this.#clickThatPlayed = this.pending.length > sent ? event : null;
  }

  #pickCard(button, byKeyboard) {
    const { card } = button.dataset;
    const options = this.optionsFor(card);
    if (!options.length) {
      shake(button);
      this.#askWhyNot(card);
    } else if (options.length === 1 && !options[0].cheat) this.#play(options[0]);
    else {
      this.#choose(card === this.selected ? null : card, this.mode === "cheat" ? "cheat" : null);
      if (byKeyboard) this.root.querySelector(".target")?.focus();
    }
  }

  #pickPlace(place, byKeyboard) {
    const { card, kind } = place.dataset;
    const move = this.optionsFor(this.selected).find((option) => placeFor(this.root, option) === place);
    const challenge = this.find(`challenge ${card}`);
    const forSlot = this.offered.filter((option) => option.kind === kind && !option.cheat);
    if (move) {
      this.#play(move);
      if (byKeyboard) this.root.querySelector("#hand .card")?.focus();
    } else if (challenge && this.mode === "challenge") this.#play(challenge);
    else if (challenge) this.#choose(card === this.selected ? null : card, null);
    else if (forSlot.length === 1) this.#play(forSlot[0]);
    else for (const option of forSlot) shake(cardIn(this.root.querySelector("#hand"), option.card));
  }

  #pickMode(mode, byKeyboard) {
    const challenge = mode === "challenge" && this.find(`challenge ${this.selected}`);
    if (challenge) return this.#play(challenge);
    this.#choose(null, mode === this.mode ? null : mode);
    if (byKeyboard) this.root.querySelector(".target, #hand .playable")?.focus();
  }

  /** Only the server knows why a card cannot be played, so send it the move that was probably meant. */
  #askWhyNot(card, place) {
    if (this.table.bout.dataset.ended || this.pending.length || this.table.part("result").childElementCount) return;
    const defending = this.root.querySelector('.near [data-role="defend"]');
    const target = (place ?? this.root.querySelector("#bout .card:only-child") ?? this.root.querySelector("#bout .card"))?.dataset.card;
    let text = `attack ${card}`;
    if (place?.dataset.kind) text = `${place.dataset.kind} ${card}`;
    else if (defending && target) text = `cover ${card} ${target}`;
    this.#send({ ...parseMove(text), hopeless: true });
  }

  #play(move, from) {
    if (!move) return;
    Object.assign(this, { selected: null, mode: null });
    if (playsACard(move)) sound("card");
    this.#send(move);
    this.table.paint({ from });
  }

  #send(move) {
    this.pending.push({ ...move, heldFor: "offline" in document.documentElement.dataset ? connections + 1 : null });
    const { elements } = this.form;
    elements.version.value = this.table.version;
    elements.move.value = move.text;
    elements.cheat.checked = move.cheat;
    htmx.trigger(this.form, "play");
  }
}
