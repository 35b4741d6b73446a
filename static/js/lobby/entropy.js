// This browser's share of the shuffle: made only after the seed's hash has been seen, and kept to check the deal by.

import { recall, remember } from "./stored.js";

const PREFIX = "durak:deal:";
const DEALS_KEPT = 200;
let offered = "";

function randomHex() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function offerEntropy(page, { seat, hash }) {
  if (!seat || offered === seat + hash) return;
  offered = seat + hash;
  const known = recall(PREFIX + hash);
  const deal = { ...known, entropy: known?.entropy ?? randomHex(), room: page.dataset.code };
  remember(PREFIX, hash, deal, DEALS_KEPT);
  try {
    const response = await fetch(page.dataset.entropyUrl, {
      method: "POST",
      headers: JSON.parse(document.body.getAttribute("hx-headers")),
      body: new URLSearchParams({ seed_hash: hash, entropy: deal.entropy }),
    });
    // Too late for the deal, or the same player's other device was first. An earlier offer from here still stands.
    if (!(await response.json()).kept && !known?.entropy) remember(PREFIX, hash, { ...deal, entropy: null }, DEALS_KEPT);
  } catch {
    offered = ""; // try again when the room is next drawn
  }
}
