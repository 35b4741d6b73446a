// Updates elements in place, so that a card under a finger or holding the focus stays the same node.

const keyOf = (element) => element.dataset.card ?? element.firstElementChild.dataset.card;

function copyData(target, source) {
  for (const name of Object.keys(target.dataset)) if (!(name in source.dataset)) delete target.dataset[name];
  Object.assign(target.dataset, source.dataset);
}

/** For the hand and the bout, whose children are cards or pairs of cards. */
export function patchCards(target, source) {
  copyData(target, source);
  const wanted = [...source.children];
  const keys = new Set(wanted.map(keyOf));
  for (const child of [...target.children]) if (!keys.has(keyOf(child))) child.remove();
  wanted.forEach((child, index) => {
    const present = target.children[index];
    if (present && keyOf(present) === keyOf(child)) patchCards(present, child);
    else target.insertBefore(child.cloneNode(true), present ?? null);
  });
  while (target.children.length > wanted.length) target.lastElementChild.remove();
}

/** Unchanged content is left alone, or a live region would read it out again. */
export function patch(target, source) {
  copyData(target, source);
  if (target.innerHTML === source.innerHTML) return;
  target.replaceChildren(...source.cloneNode(true).childNodes);
  htmx.process(target);
}
