// The coach's next words arrive with the opponent's moves, so hold them until the table has shown those.

import { markLearnt } from "./learnt.js";

function keepPace() {
  const coach = document.getElementById("coach");
  const early = coach.dataset.version !== document.getElementById("turn").dataset.version;
  coach.classList.toggle("early", early);
  if (early || !coach.dataset.learnt) return;
  markLearnt(coach.dataset.learnt);
  coach.querySelector(".onward").focus();
}

new MutationObserver(keepPace).observe(document.getElementById("turn"), { attributeFilter: ["data-version"] });
new MutationObserver(keepPace).observe(document.querySelector(".stage-side"), { childList: true });
