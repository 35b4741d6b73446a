// Ticks the finished lessons, and points the big button at the first one that is not.

import { isLearnt } from "./learnt.js";

const links = [...document.querySelectorAll("a[data-lesson]")];
for (const link of links) link.querySelector(".learnt").hidden = !isLearnt(link.dataset.lesson);

const next = links.find((link) => !isLearnt(link.dataset.lesson));
if (next && next !== links[0]) {
  const start = document.getElementById("start");
  start.href = next.getAttribute("href");
  start.textContent = start.dataset.resume;
}
