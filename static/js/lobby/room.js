// The room page around the table: the countdown, the invitation, and what follows each redrawing of #room.

import { listenToChat } from "./chat.js";
import { noteGame, offerEntropy } from "./entropy.js";
import { redraw } from "./redraw.js";

const ARRIVAL_MS = 700;

const page = document.getElementById("room-page");
const room = document.getElementById("room");
const clockError = Date.now() - Date.parse(page.dataset.now);
const millisecondsUntil = (moment) => Date.parse(moment) + clockError - Date.now();
let timer = null;

function keepTime() {
  clearTimeout(timer);
  const countdown = page.querySelector("[data-count-to]");
  const offer = page.querySelector("[data-show-at][hidden]");
  if (countdown) countdown.textContent = Math.max(1, Math.ceil(millisecondsUntil(countdown.dataset.countTo) / 1000));
  if (offer) offer.hidden = millisecondsUntil(offer.dataset.showAt) > 0;
  if (countdown || offer) timer = setTimeout(keepTime, 250);
}

function roomDrawn() {
  const news = document.getElementById("room-news");
  const state = room.querySelector(".room-state h2")?.textContent ?? "";
  if (news.textContent !== state) news.textContent = state;
  keepTime();
  noteGame(page, room.dataset);
  offerEntropy(page, room.dataset);
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target !== room) return;
  detail.shouldSwap = false;
  const focused = document.activeElement;
  redraw(room, detail.fragment.firstElementChild);
  htmx.process(room);
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  roomDrawn();
});

// Rematch and Leave appear where the hand and Done have just been, so for a moment they ignore taps.
const column = page.querySelector(".room-column");
let columnShown = column.offsetHeight > 0;
new ResizeObserver(() => {
  if (column.offsetHeight && !columnShown) {
    column.classList.add("arriving");
    setTimeout(() => column.classList.remove("arriving"), ARRIVAL_MS);
  }
  columnShown = column.offsetHeight > 0;
}).observe(column);

const link = document.getElementById("invitation-link");
link.addEventListener("focus", () => link.select());
document.getElementById("copy-link").addEventListener("click", ({ currentTarget: { dataset } }) => {
  // Unlike navigator.clipboard, this also works on plain HTTP, which is how friends on one network come.
  link.select();
  const value = document.execCommand("copy") ? dataset.copied : dataset.selected;
  document.dispatchEvent(new CustomEvent("toast", { detail: { value } }));
});

listenToChat(page.dataset.code);
roomDrawn();
