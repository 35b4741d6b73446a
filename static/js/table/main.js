// Hands the server's table fragments to the Table on the page, however htmx fetched them.

import { listenToDrags } from "./dragging.js";
import { listenToDrawer } from "./drawer.js";
import { listenToKeys } from "./keyboard.js";
import { Table } from "./table.js";

let table = null;
const arrived = [];

function adopt() {
  const root = document.querySelector("#table[data-game]");
  if (root === (table?.root ?? null)) return;
  table?.close();
  table = root && new Table(root);
}

function belongsToTable(target, source) {
  if (target !== table?.root) return Boolean(table?.root.contains(target));
  return ["game", "seat", "names"].every((key) => source.dataset[key] === target.dataset[key]);
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const source = detail.fragment.firstElementChild;
  if (!belongsToTable(detail.target, source)) return;
  detail.shouldSwap = false;
  // The fragments of one message arrive in one task, and are shown as one change.
  if (!arrived.length) queueMicrotask(() => table?.receive(arrived.splice(0)));
  arrived.push(source);
});

for (const name of ["htmx:wsAfterMessage", "htmx:afterSettle"]) document.addEventListener(name, adopt);
adopt();
listenToDrags(() => table);
listenToKeys(() => table);
listenToDrawer();
