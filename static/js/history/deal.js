// Shows the proof of a deal: this game's, or that of a record which the player picks from their own files.

import { examine } from "./proof.js";

const LARGEST_RECORD = 1_000_000;
const page = document.getElementById("proof");
const part = (id) => document.getElementById(id);

function verdictOf(checks) {
  const outcomes = Object.values(checks);
  if (outcomes.includes(false)) return "failed";
  return outcomes.includes(null) ? "consistent" : "verified";
}

function drawCards(cards) {
  const words = JSON.parse(page.dataset.cardWords);
  return cards.map((code) => {
    const card = document.createElement("span");
    card.className = "card";
    card.dataset.card = code;
    card.setAttribute("role", "img");
    card.ariaLabel = words.card.replace("{rank}", words.ranks[code.slice(0, -1)]).replace("{suit}", words.suits[code.at(-1)]);
    return card;
  });
}

function drawSeat(name, seat, { entropy, sent, dealt }) {
  const row = part("seat-row").content.cloneNode(true);
  row.querySelector("h3").textContent = name;
  row.querySelector(".dealer").hidden = seat !== dealt.dealer;
  row.querySelector(".yours").hidden = !sent || entropy[seat] !== sent;
  row.querySelector(".none-sent").hidden = entropy[seat] !== null;
  row.querySelector(".entropy").textContent = entropy[seat];
  row.querySelector(".entropy").parentElement.hidden = entropy[seat] === null;
  row.querySelector(".cards").append(...drawCards(dealt.hands[seat]));
  return row;
}

function show(text, nameOf, game) {
  try {
    const record = JSON.parse(text);
    const proof = examine(record, game);
    for (const [check, outcome] of Object.entries(proof.checks)) part(`check-${check}`).dataset.outcome = outcome ?? "unknown";
    part("hash").textContent = proof.hash;
    part("seed").textContent = proof.seed;
    part("hands").replaceChildren(...proof.entropy.map((_, seat) => drawSeat(nameOf(record, seat), seat, proof)));
    part("dealt-stock").replaceChildren(...drawCards(proof.dealt.stock));
    page.dataset.verdict = verdictOf(proof.checks);
  } catch {
    page.dataset.verdict = "unreadable";
  }
}

part("record-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const text = file.size <= LARGEST_RECORD ? await file.text() : "";
  part("subject").textContent = file.name;
  target.value = "";
  show(text, (record, seat) => record.players?.[seat]?.name ?? page.dataset.seatName.replace("{seat}", seat + 1));
  page.scrollIntoView();
});

const names = JSON.parse(part("names").textContent);
const text = await fetch(page.dataset.url).then((response) => response.text()).catch(() => "");
show(text, (_, seat) => names[seat], page.dataset.game);
