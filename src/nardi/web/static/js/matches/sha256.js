// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Over plain HTTP, as at a club, browsers withhold their own.

const BLOCK = 64;
const PRIMES = Array.from({ length: 310 }, (_, n) => n + 2).filter((n, _, all) => all.every((d) => d >= n || n % d));
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/**
 * @param {number} word
 * @param {number} by
 */
const turned = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  const input = new DataView(padded.buffer);
  padded.set([...message, 0x80]);
  input.setUint32(padded.length - 4, message.length * 8);
  let state = START;
  for (let offset = 0; offset < padded.length; offset += BLOCK) {
    const words = Array.from({ length: 16 }, (_, n) => input.getInt32(offset + 4 * n));
    for (let n = 16; n < ROUNDS.length; n += 1) {
      const [x, y] = [words[n - 15], words[n - 2]];
      words[n] =
        (words[n - 16] +
          (turned(x, 7) ^ turned(x, 18) ^ (x >>> 3)) +
          words[n - 7] +
          (turned(y, 17) ^ turned(y, 19) ^ (y >>> 10))) |
        0;
    }
    const mixed = words.reduce(([a, b, c, d, e, f, g, h], word, n) => {
      const first = h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[n] + word;
      const second = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }, state);
    state = state.map((word, n) => (word + mixed[n]) | 0);
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  const masked = (/** @type {number} */ mask) => Array.from({ length: BLOCK }, (_, n) => (short[n] ?? 0) ^ mask);
  return sha256(Uint8Array.of(...masked(0x5c), ...sha256(Uint8Array.of(...masked(0x36), ...message))));
}
