// Recomputes a game's rolls from its seed, as docs/server.md specifies.
import { toHex } from "../common/format.js";
import { hmac, sha256 } from "./sha256.js";

/** @import {LogEntryResponse, Proof} from "../api-types.js" */
/** @import {DiceNotes} from "./dice-notes.js" */
/**
 * @typedef {{finding: "witnessed" | "consistent" | "other_value" | "other_seed" | "wrong_seed" | "wrong_roll", roll?:
 *   number}} DiceFinding
 */

const FAIR_BYTES = 252;
const encoder = new TextEncoder();

/**
 * Return the bytes that hexadecimal digits stand for.
 * @param {string} digits
 */
const bytesOf = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/**
 * Return the dice that a seed gives for a label.
 * @param {Uint8Array} seed
 * @param {string} label
 * @param {number} count
 */
function deriveDice(seed, label, count) {
  const dice = [];
  for (let block = 0; dice.length < count; block += 1) {
    dice.push(
      ...hmac(seed, encoder.encode(`nardi-dice-1:${label}:${block}`))
        .filter((byte) => byte < FAIR_BYTES)
        .map((byte) => (byte % 6) + 1),
    );
  }
  return dice.slice(0, count);
}

/**
 * Check a game's rolls against its seeds and this browser's notes.
 * @param {string} match
 * @param {Proof} proof
 * @param {LogEntryResponse[]} rolls as the server tells them now
 * @param {DiceNotes} notes
 * @returns {DiceFinding}
 */
export function verifyDice(match, proof, rolls, notes) {
  const seeds = [...(proof.replaced ?? []), { ...proof, last_roll: Infinity }];
  const fits = seeds.every(({ seed, commitment }) => toHex(sha256(bytesOf(seed))) === commitment);
  const noted = !notes.commitment || seeds.some(({ commitment }) => commitment === notes.commitment);
  if (!fits || !noted) return { finding: "wrong_seed" };
  let running = new Uint8Array();
  let replaced = 0;
  for (const [index, { sequence, value, dice }] of rolls.entries()) {
    const roll = index + 1;
    running = sha256(Uint8Array.of(...running, ...encoder.encode(value ?? "")));
    const seed = bytesOf((seeds.find(({ last_roll }) => roll <= last_roll) ?? proof).seed);
    const due = String(deriveDice(seed, `${match}:${proof.game}:${roll}:${toHex(running)}`, dice.length));
    if (String(dice) !== due || String(notes.dice[sequence] ?? due) !== due) return { finding: "wrong_roll", roll };
    if (value !== (notes.values[sequence - 1] ?? value)) replaced ||= roll;
  }
  const vanished = Object.keys(notes.dice).findIndex(
    (seen) => !rolls.some(({ sequence }) => sequence === Number(seen)),
  );
  if (vanished >= 0) return { finding: "wrong_roll", roll: vanished + 1 };
  if (seeds.length > 1 || notes.reseeded) return { finding: "other_seed" };
  return replaced
    ? { finding: "other_value", roll: replaced }
    : { finding: notes.commitment ? "witnessed" : "consistent" };
}
