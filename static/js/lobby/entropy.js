// This browser's share of the shuffle: made only after the seed's hash has been seen, and kept to check the deal by.

import { recall, recallAll, remember } from "./stored.js";

const PREFIX = "durak:deal:";
const DEALS_KEPT = 200;
let offered = "";
let noted = "";

export const rememberedDeals = () => new Map(recallAll(PREFIX));
const amend = (hash, changes) => remember(PREFIX, hash, { ...recall(PREFIX + hash), ...changes }, DEALS_KEPT);

function randomHex() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function offerEntropy(page, { seat, hash, deals }) {
  if (!seat || offered === seat + hash) return;
  offered = seat + hash;
  const earlier = recall(PREFIX + hash)?.entropy;
  const entropy = earlier ?? randomHex();
  amend(hash, { entropy, room: page.dataset.code, seat, deal: Number(deals) + 1 });
  try {
    const response = await fetch(page.dataset.entropyUrl, {
      method: "POST",
      headers: JSON.parse(document.body.getAttribute("hx-headers")),
      body: new URLSearchParams({ seed_hash: hash, entropy }),
    });
    // Too late for the deal, or the same player's other device was first. An earlier offer from here still stands.
    if (!(await response.json()).kept && !earlier) amend(hash, { entropy: null });
  } catch {
    offered = ""; // try again when the room is next drawn
  }
}

/** Ties the hashes seen for a deal to the game that it became, so that its record cannot name another. */
export function noteGame(page, { seat, deals, lastGame }) {
  if (!seat || !lastGame || noted === lastGame) return;
  noted = lastGame;
  for (const [hash, seen] of rememberedDeals()) {
    const here = seen.room === page.dataset.code;
    if (here && !seen.game && seen.seat === seat && seen.deal === Number(deals)) amend(hash, { game: lastGame });
    else if (!here && seen.game === lastGame) amend(hash, { game: null }); // the site has started again from game 1
  }
}
