// Changes only what differs, so that a button under a finger or holding the focus stays the same element.

const alike = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id && old.children && !old.matches("button");

export function redraw(target, source) {
  for (const { name } of [...target.attributes]) if (!source.hasAttribute(name)) target.removeAttribute(name);
  for (const { name, value } of source.attributes) target.setAttribute(name, value);
  const wanted = [...source.childNodes];
  wanted.forEach((fresh, place) => {
    const old = target.childNodes[place];
    if (!old) target.append(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (alike(old, fresh)) redraw(old, fresh);
    else old.replaceWith(fresh);
  });
  while (target.childNodes.length > wanted.length) target.lastChild.remove();
}
