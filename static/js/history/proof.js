// Checks a record's shuffle against its cards, and against what this browser saw and sent before the deal.

import { recall } from "../lobby/stored.js";
import { commitment, shuffledDeal } from "./shuffle.js";

const DECKS = [24, 36, 52];

const tidy = (text) => text.trim().toLowerCase();
const inOrder = (cards) => cards.map(tidy).join();
const inAnyOrder = (cards) => cards.map(tidy).sort().join();

function sameDeal(record, dealt) {
  const asDealt = (record.attacker ?? null) === null && (record.bout ?? 1) === 1;
  return (
    asDealt &&
    (record.dealer ?? record.hands.length - 1) === dealt.dealer &&
    tidy(record.trump) === tidy(dealt.trump) &&
    inOrder(record.stock ?? []) === inOrder(dealt.stock) &&
    record.hands.every((hand, seat) => inAnyOrder(hand) === inAnyOrder(dealt.hands[seat]))
  );
}

/** Each check is true, false, or null where this browser cannot tell. Throws if it is no record with a proof. */
export function examine(record) {
  const [seed, hash] = [tidy(record.shuffle.seed), tidy(record.shuffle.hash)];
  const entropy = record.shuffle.entropy.map((part) => (part === null ? null : tidy(part)));
  const deck = record.rules?.deck ?? 36;
  const dealable = DECKS.includes(deck) && entropy.length === record.hands.length && entropy.length >= 2 && entropy.length * 6 <= deck;
  if (!dealable || !/^[0-9a-f]{64}$/.test(seed) || !entropy.every((part) => part === null || /^[0-9a-f]+$/.test(part))) {
    throw new TypeError("not the proof of a deal");
  }
  const dealt = shuffledDeal(deck, seed, entropy);
  const remembered = recall(`durak:deal:${hash}`);
  const sent = remembered?.entropy;
  const checks = {
    seen: remembered ? true : null,
    seed: commitment(seed) === hash,
    sent: sent ? entropy.includes(sent) : null,
    cards: sameDeal(record, dealt),
  };
  return { checks, seed, hash, entropy, sent, dealt };
}
