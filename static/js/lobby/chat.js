// Chat: new lines are added in place, and tapping someone's line offers mute, block and report.

import { recall, remember } from "./stored.js";

const PREFIX = "durak:muted:";
const ROOMS_KEPT = 20;
const byId = (id) => document.getElementById(id);

export function listenToChat(code) {
  const lines = byId("chat-lines");
  const blocked = new Set(byId("chat").dataset.blocked.split(" "));
  let muted = recall(PREFIX + code)?.authors ?? [];
  let latest = [...lines.children];
  let chosen = null;

  // Lines already shown are left alone, which keeps the scroll and the focus, and a screen reader says each once.
  function draw() {
    const wanted = latest.filter(({ dataset }) => !muted.includes(dataset.author) && !blocked.has(dataset.author));
    const ids = new Set(wanted.map((line) => line.id));
    for (const line of [...lines.children]) if (!ids.has(line.id)) line.remove();
    wanted.forEach((line, place) => {
      if (lines.children[place]?.id !== line.id) lines.insertBefore(line, lines.children[place] ?? null);
    });
    byId("unmute").hidden = !muted.length;
  }

  function mute(authors) {
    muted = authors;
    remember(PREFIX, code, { authors }, ROOMS_KEPT);
    draw();
  }

  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target !== lines) return;
    detail.shouldSwap = false;
    latest = [...detail.fragment.firstElementChild.children];
    draw();
  });

  lines.addEventListener("click", ({ target }) => {
    const line = target.closest("[data-line]");
    if (!line) return;
    chosen = { ...line.dataset, ...line.parentElement.dataset };
    byId("line-author").textContent = line.querySelector("b").textContent;
    byId("line-text").textContent = line.querySelector("span").textContent;
    if (byId("report")) byId("report").search = `line=${chosen.line}`;
    byId("line-dialog").showModal();
  });

  byId("mute").addEventListener("click", () => mute([...muted, chosen.author]));
  byId("unmute").addEventListener("click", () => mute([]));
  byId("block")?.addEventListener("click", () => htmx.ajax("POST", chosen.block, { source: "#block", swap: "none" }));
  byId("block")?.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) blocked.add(chosen.author);
    draw();
  });

  // A refused line stays in the box, and so does whatever was typed while the last one was on its way.
  byId("chat-form").addEventListener("htmx:afterRequest", ({ detail, currentTarget: { elements } }) => {
    const sent = detail.requestConfig.parameters.text;
    if (detail.successful && elements.text.value.startsWith(sent)) elements.text.value = elements.text.value.slice(sent.length);
  });
  draw();
}
