// Steps, plays and scrubs through a finished game. Every moment is fetched at once, so nothing waits for the server.

const TOO_OFTEN = 429;
const RETRY_AFTER = 4000;
const PACE = 1000;
const PAUSE_OVER_A_BOUT = 1400;
const NO_FINISHED_BOUT = '<div id="finished"></div>';
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

const [transport, scrub, counter, playButton, angle, about] = ["transport", "scrub", "moment", "play", "angle", "about"].map((id) => document.getElementById(id));
const last = Number(scrub.max);
let moments = [];
let shown = scrub.valueAsNumber;
let requests = 0;
let playing = null;
let addressing = null;

const query = () => new URLSearchParams(new FormData(angle));
const swap = (html) => htmx.swap(transport, html, { swapStyle: "none", settleDelay: 0 });

async function load() {
  const request = ++requests;
  const response = await fetch(`${transport.dataset.url}?${query()}`, { headers: { "HX-Request": "true" } }).catch(() => null);
  const answer = await (response?.status === TOO_OFTEN ? response.text() : response?.json())?.catch(() => null);
  if (request !== requests) return;
  if (!answer?.changes) {
    moments = []; // they may be another seat's
    setTimeout(() => request === requests && load(), RETRY_AFTER);
    return htmx.trigger(transport, answer ? "toast" : "htmx:sendError", { value: answer, level: "error" });
  }
  let parts = {};
  moments = answer.changes.map((changed) => (parts = { ...parts, ...changed }));
  if (document.getElementById("table").dataset.seat !== angle.elements.seat.value) swap(answer.table);
  transport.dataset.ready = "";
  show(scrub.valueAsNumber);
}

function show(wanted, hint = document.createElement("p")) {
  const moment = Math.max(0, Math.min(last, wanted));
  scrub.value = counter.textContent = moment;
  if (!moments.length) return;
  // Only a single step forward stops to show how its bout ended.
  const parts = moment === shown + 1 && !hint.textContent ? moments[moment] : { ...moments[moment], finished: NO_FINISHED_BOUT };
  // A copy of the table's own element, so that it is taken for the same table and patched in place.
  const table = document.getElementById("table").cloneNode();
  table.setAttribute("hx-swap-oob", "true");
  hint.id = "hint";
  hint.dataset.version = shown = moment;
  for (const card of document.querySelectorAll("#table .hinted")) card.classList.remove("hinted");
  table.innerHTML = Object.values(parts).join("") + hint.outerHTML;
  swap(table.outerHTML);
  // Browsers limit how often the address may change.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", `?${query()}`), 300);
}

function pause() {
  clearTimeout(playing);
  playButton.ariaPressed = "false";
}

function play() {
  playButton.ariaPressed = "true";
  show(scrub.valueAsNumber === last ? 0 : scrub.valueAsNumber + 1);
  if (scrub.valueAsNumber === last) return pause();
  const endsABout = moments.length && moments[shown].finished !== NO_FINISHED_BOUT;
  playing = setTimeout(play, PACE + (endsABout ? PAUSE_OVER_A_BOUT : 0));
}

function go(where) {
  pause();
  const now = scrub.valueAsNumber;
  show({ first: 0, previous: now - 1, next: now + 1, last }[where]);
}

/** Shows a mistake as its player saw the table, and lifts the card that the Mentor would have played. */
async function showRemark(remark) {
  const { moment, seat, move } = remark.dataset;
  pause();
  if (about.matches(":popover-open")) about.hidePopover();
  if (angle.elements.seat.value !== seat || angle.elements.open.checked || !moments.length) {
    angle.elements.seat.value = seat;
    angle.elements.open.checked = false;
    await load();
  }
  const hint = document.createElement("p");
  hint.textContent = `${remark.querySelector("strong").textContent.trim()} ${remark.querySelector(".why").textContent}`;
  show(Number(moment), hint);
  setTimeout(() => document.querySelector(`:is(#hand, #bout) [data-card="${move.split(" ")[1]}"]`)?.classList.add("hinted"));
}

playButton.addEventListener("click", () => (playButton.ariaPressed === "true" ? pause() : play()));
angle.addEventListener("change", load);
scrub.addEventListener("input", () => {
  pause();
  show(scrub.valueAsNumber);
});

document.addEventListener("click", ({ target }) => {
  const [button, remark] = [target.closest("[data-go]"), target.closest(".remark")];
  if (button) go(button.dataset.go);
  if (remark) showRemark(remark);
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, dialog")) return;
  if (event.key in KEYS) go(KEYS[event.key]);
  else if (event.key === " " && !event.target.closest("button")) playButton.click();
  else return;
  event.preventDefault();
});

load();
