// One game on the page. Shows the server's changes in order, each for long enough to be followed.

import { Clocks } from "./clocks.js";
import { decorate } from "./decoration.js";
import { fit } from "./layout.js";
import { animate, beforeTheDeal, snapshot } from "./motion.js";
import { patch, patchCards } from "./patch.js";
import { Player } from "./player.js";
import { sound } from "./sound.js";

const BEAT = 700;
const VERDICT_TIME = 4500;
const LOG_LINES = 30;
const PATCHED = /^(seat-\d|stock|discard|status|turn|moves|hint|result)$/;

const byId = (elements) => Object.fromEntries([...elements].map((element) => [element.id, element]));

export class Table {
  #showing = Promise.resolve();
  #stopWaiting = () => {};
  #title = document.title;
  #resizes = new ResizeObserver(() => fit(this.root));

  constructor(root) {
    this.root = root;
    // The hand and the bout as the server last drew them; the page adds the moves still on their way.
    this.hand = this.part("hand").cloneNode(true);
    this.bout = this.part("bout").cloneNode(true);
    this.part("finished").replaceChildren();
    this.clocks = new Clocks(root);
    this.player = new Player(this);
    this.#log(this.part("news"));
    this.clocks.set(this.part("turn").textContent, performance.now());
    this.paint();
    this.#callPlayer(false);
    for (const element of [root, root.querySelector(".bout")]) this.#resizes.observe(element);
    if (this.version === 0) animate(root, beforeTheDeal(root));
  }

  part(id) {
    return this.root.querySelector(`#${id}`);
  }

  get version() {
    return Number(this.part("turn").dataset.version);
  }

  close() {
    this.clocks.stop();
    this.player.stop();
    this.#resizes.disconnect();
    document.title = this.#title;
  }

  /** Takes the fragments of one message, or whole tables: several of those are shown a beat apart. */
  receive(sources) {
    const received = performance.now();
    const whole = sources.filter((source) => source.id === "table");
    const changes = whole.map((source) => byId([source, ...source.querySelectorAll("[id]")]));
    changes.push({ ...changes.pop(), ...byId(sources.filter((source) => !whole.includes(source))) });
    if (changes.some(({ turn }) => turn && Number(turn.dataset.version) !== this.version)) this.#stopWaiting();
    changes.forEach((parts, index) => {
      const show = async () => {
        if (index) await this.#wait(BEAT);
        await this.#show(parts, received);
      };
      this.#showing = this.#showing.then(show).catch(reportError);
    });
  }

  /** Redraws, moving every card from where it was. `change` runs between the two pictures. */
  paint({ change, mover, from } = {}) {
    const before = snapshot(this.root);
    if (from) before.cards.set(from.card, { box: from.box });
    change?.();
    const { hand, bout } = this.player.foresee(this.hand.cloneNode(true), this.bout.cloneNode(true));
    const keepFocus = this.player.holdFocus();
    patchCards(this.part("hand"), hand);
    patchCards(this.part("bout"), bout);
    decorate(this.root);
    this.player.mark();
    keepFocus();
    fit(this.root);
    animate(this.root, before, mover);
  }

  #wait(milliseconds) {
    return new Promise((resolve) => {
      this.#stopWaiting = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  async #show(parts, received) {
    const version = Number(parts.turn?.dataset.version ?? this.version);
    const moved = version !== this.version;
    const mover = version > this.version ? parts.turn.dataset.mover : undefined;
    const lingers = version > this.version && parts.finished?.childElementCount;
    let wasAwaited = this.#awaited;

    if (moved) this.#forgetHint();
    if (version < this.version) this.part("log").replaceChildren();
    if (moved && parts.news) this.#log(parts.news);
    if (mover && mover !== this.root.dataset.seat && (parts.bout || lingers)) sound("card");
    if (parts.refusal?.textContent) this.player.refused(parts.refusal.textContent);
    if (lingers) {
      await this.#linger(parts, mover);
      wasAwaited = false;
    }
    if (!this.root.isConnected) return;

    if (moved && parts.result?.childElementCount) sound("end");
    this.paint({ mover, change: () => this.#accept(parts, moved) });
    if (parts.turn) this.clocks.set(parts.turn.textContent, received);
    this.#callPlayer(wasAwaited);
  }

  #accept(parts, moved) {
    this.hand = parts.hand ?? this.hand;
    this.bout = parts.bout ?? this.bout;
    for (const [id, source] of Object.entries(parts)) if (PATCHED.test(id)) patch(this.part(id), source);
    if (Number(this.part("hint").dataset.version) !== this.version) this.#forgetHint();
    this.player.heard({ moved, afresh: Boolean(parts.table) });
  }

  /** Lays out the bout as it ended, before anything is swept up or drawn. */
  async #linger({ finished, status }, mover) {
    const next = { bout: this.bout, status: status ?? this.part("status").cloneNode(true) };
    const change = () => {
      this.bout = finished;
      this.hand = this.hand.cloneNode(true);
      for (const card of finished.querySelectorAll(".card")) this.hand.querySelector(`[data-card="${card.dataset.card}"]`)?.remove();
      this.part("status").textContent = finished.dataset.ended;
      this.player.heard({ moved: true, afresh: true });
    };
    this.clocks.set("", 0);
    const hand = this.hand;
    this.paint({ mover, change });
    await this.#wait(Number(getComputedStyle(this.root).getPropertyValue("--linger")));
    sound("sweep");
    // Only changed fragments are sent, so what the finished bout displaced has to come back.
    Object.assign(this, { hand, bout: next.bout });
    patch(this.part("status"), next.status);
  }

  #forgetHint() {
    patch(this.part("hint"), document.createElement("p"));
  }

  #log(news) {
    const log = this.part("log");
    const verdict = news.querySelector(".verdict");
    if (verdict) this.#proclaim(verdict.cloneNode(true));
    log.append(...news.children);
    while (log.childElementCount > LOG_LINES) log.firstElementChild.remove();
  }

  #proclaim(verdict) {
    sound("verdict");
    this.part("verdict").replaceChildren(verdict);
    setTimeout(() => verdict.remove(), VERDICT_TIME);
  }

  get #awaited() {
    return Boolean(this.part("move") && this.root.querySelector(".near [data-awaited]"));
  }

  #callPlayer(wasAwaited) {
    document.title = this.#awaited ? `${this.root.dataset.yourTurn} · ${this.#title}` : this.#title;
    if (this.#awaited && !wasAwaited && !this.player.passesByItself) sound("turn");
  }
}
