// SHA-256 (FIPS 180-4) and HMAC (RFC 2104), because browsers withhold crypto.subtle from pages on plain HTTP.

const BLOCK = 64;
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

// The standard's constants are the first 32 bits after the point of the primes' square and cube roots.
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

function compress(state, block) {
  const schedule = new Uint32Array(64);
  let [a, b, c, d, e, f, g, h] = state;
  for (let round = 0; round < 64; round++) {
    if (round < 16) schedule[round] = block.getUint32(4 * round);
    else {
      const [far, near] = [schedule[round - 15], schedule[round - 2]];
      schedule[round] = schedule[round - 16] + schedule[round - 7] + (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
    }
    const choice = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[round] + schedule[round];
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(choice + majority) | 0, a, b, c, (d + choice) | 0, e, f, g];
  }
  [a, b, c, d, e, f, g, h].forEach((word, index) => (state[index] += word));
}

export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  padded.set([...message, 0x80]);
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(8 * message.length));
  const state = Uint32Array.from(START);
  for (let start = 0; start < padded.length; start += BLOCK) compress(state, new DataView(padded.buffer, start));
  const digest = new DataView(new ArrayBuffer(32));
  state.forEach((word, index) => digest.setUint32(4 * index, word));
  return new Uint8Array(digest.buffer);
}

/** For a key of at most one block. */
export function hmac(key, message) {
  const masked = (mask) => Array.from({ length: BLOCK }, (_, index) => (key[index] ?? 0) ^ mask);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...message])]);
}
