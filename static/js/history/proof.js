// Checks a record's shuffle against its cards, and against what this browser saw and sent before the deal.

import { rememberedDeals } from "../lobby/entropy.js";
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

/**
 * Each check is true, false, or null where this browser cannot tell. Throws if it is no record with a proof.
 * `game` is the id under which the site serves the record; a file has none.
 */
export function examine(record, game) {
  const [seed, hash] = [tidy(record.shuffle.seed), tidy(record.shuffle.hash)];
  const entropy = record.shuffle.entropy.map((part) => (part === null ? null : tidy(part)));
  const deck = record.rules?.deck ?? 36;
  const dealable = DECKS.includes(deck) && entropy.length === record.hands.length && entropy.length >= 2 && entropy.length * 6 <= deck;
  if (!dealable || !/^[0-9a-f]{64}$/.test(seed) || !entropy.every((part) => part === null || /^[0-9a-f]+$/.test(part))) {
    throw new TypeError("not the proof of a deal");
  }
  const dealt = shuffledDeal(deck, seed, entropy);
  const deals = rememberedDeals();
  const holds = (seen) => Boolean(seen?.entropy) && entropy.includes(seen.entropy);
  // A number is a last resort for telling which deal this is: another player may have copied it from an old record.
  const isThisDeal = (seen) => (game ? seen.game === game : holds(seen) && !deals.has(hash));
  const otherHash = [...deals].find(([seenHash, seen]) => seenHash !== hash && isThisDeal(seen))?.[0];
  const remembered = deals.get(otherHash ?? hash);
  const reused = game && remembered?.game && remembered.game !== game;
  const sent = remembered?.entropy;
  const checks = {
    seen: remembered ? !otherHash && !reused : null,
    seed: commitment(seed) === hash,
    // Whoever left before the deal took their number with them.
    sent: holds(remembered) || (sent && remembered.game ? false : null),
    cards: sameDeal(record, dealt),
  };
  return { checks, seed, hash: otherHash ?? hash, entropy, sent, dealt };
}
