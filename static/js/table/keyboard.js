// Arrows walk the hand and the bout; letters press the buttons. Enter and Space are the browser's own.

// By position on the keyboard, so that they work in a Russian layout too.
const BUTTONS = { KeyT: "#take", KeyD: "#done", KeyH: "#mentor", KeyC: "#challenge" };
const HAND = "#hand button";
const BOUT = "#bout button, .slot:not([hidden])";

function walk(root, key) {
  const focused = document.activeElement;
  const hand = [...root.querySelectorAll(HAND)];
  const targets = [...root.querySelectorAll(".target")];
  const bout = targets.length ? targets : [...root.querySelectorAll(BOUT)];
  const row = focused.matches(BOUT) ? bout : hand;
  const index = row.indexOf(focused);
  const home = hand.find((card) => card.tabIndex === 0);
  if (key === "ArrowUp") return bout[0];
  if (key === "ArrowDown" || (index < 0 && row === hand)) return home;
  return { ArrowLeft: row.at(index - 1), ArrowRight: row[(index + 1) % row.length], Home: row[0], End: row.at(-1) }[key];
}

export function listenToKeys(currentTable) {
  document.addEventListener("keydown", (event) => {
    const table = currentTable();
    const busy = event.target.closest("input, textarea, select, dialog, .stage-side");
    if (!table?.root.querySelector("#move") || busy || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") table.player.cancel();
    else if (/^(Arrow|Home|End)/.test(event.key)) {
      event.preventDefault();
      walk(table.root, event.key)?.focus();
    } else if (event.repeat) {
      // A held Enter would play one card after another.
      if (event.key === "Enter") event.preventDefault();
    } else if (event.code in BUTTONS) table.root.querySelector(BUTTONS[event.code])?.click();
  });
}
