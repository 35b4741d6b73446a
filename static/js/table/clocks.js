// Counts down the clocks that the server started. Running out is the server's business.

import { sound } from "./sound.js";

const HURRY_SECONDS = 5;

export class Clocks {
  #running = new Map();
  #timer = setInterval(() => this.#draw(), 200);

  constructor(root) {
    this.root = root;
  }

  /** `clocks` reads "seat:left:allowed …", in seconds as of `since`. */
  set(clocks, since) {
    const entries = clocks.split(" ").filter(Boolean).map((clock) => clock.split(":"));
    this.#running = new Map(entries.map(([seat, left, allowed]) => [seat, { ends: since + left * 1000, allowed }]));
    this.#draw();
  }

  stop() {
    clearInterval(this.#timer);
  }

  #draw() {
    for (const face of this.root.querySelectorAll(".seat-clock")) {
      const clock = this.#running.get(face.dataset.seat);
      const left = clock ? Math.min(clock.allowed, Math.max(0, (clock.ends - performance.now()) / 1000)) : 0;
      const hurry = Boolean(clock) && left <= Math.min(HURRY_SECONDS, clock.allowed / 2);
      const seat = face.closest(".seat");
      if (hurry && !seat.classList.contains("hurry") && face.dataset.seat === this.root.dataset.seat) sound("hurry");
      seat.classList.toggle("hurry", hurry);
      seat.style.setProperty("--time-left", clock ? Math.ceil(left) / clock.allowed : 1);
      const text = clock ? String(Math.ceil(left)) : "";
      if (face.textContent !== text) face.textContent = text;
    }
  }
}
