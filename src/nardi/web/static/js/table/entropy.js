// This browser's share of the dice. The server's commitment and every value sent are kept, so that a
// finished game can be checked against them.
import { forget, recall, remember } from "../storage.js";

/** @import {View} from "../messages.js" */

const GAMES_KEPT = 500;

/** @param {string} name of a game's record, which becomes the newest */
function enrol(name) {
  const { names } = recall("dice", { names: /** @type {string[]} */ ([]) });
  names.push(name);
  names.splice(0, Math.max(0, names.length - GAMES_KEPT)).forEach(forget);
  remember("dice", { names });
}

/** The random value for the roll that this view waits for: fresh once, then the same on every retry. @param {View} view */
export function rollValue({ id, game, sequence, commitment }) {
  const name = `dice.${id}.${game}`;
  const record = recall(name, { commitment, values: /** @type {Record<number, string>} */ ({}) });
  if (!Object.keys(record.values).length) enrol(name);
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  record.values[sequence] ??= Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  remember(name, record);
  return record.values[sequence];
}
