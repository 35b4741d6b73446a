// The deal that a seed and the seats' randomness give, worked out without the server. See docs/fair-deals.md.

import { hmac, sha256 } from "./sha256.js";

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const CARDS = RANKS.flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const HAND = 6;

const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const commitment = (seed) => toHex(sha256(fromHex(seed)));

function* words(seed, entropy) {
  for (let block = 0; ; block++) {
    const digest = new DataView(hmac(fromHex(seed), new TextEncoder().encode(`${entropy}:${block}`)).buffer);
    for (let start = 0; start < digest.byteLength; start += 4) yield digest.getUint32(start);
  }
}

function below(bound, stream) {
  // Words past the last whole multiple of `bound` would favour small results.
  const usable = Math.floor(2 ** 32 / bound) * bound;
  for (;;) {
    const word = stream.next().value;
    if (word < usable) return word % bound;
  }
}

export function shuffledDeal(deckSize, seed, entropy) {
  const stream = words(seed, entropy.map((part) => part ?? "").join(","));
  const deck = CARDS.slice(-deckSize);
  for (let last = deck.length - 1; last > 0; last--) {
    const other = below(last + 1, stream);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  const seats = entropy.length;
  const dealer = below(seats, stream);
  const hands = entropy.map((_, seat) => {
    const start = ((seat - dealer - 1 + seats) % seats) * HAND;
    return deck.slice(start, start + HAND);
  });
  return { hands, stock: deck.slice(seats * HAND), trump: deck.at(-1).at(-1), dealer };
}
