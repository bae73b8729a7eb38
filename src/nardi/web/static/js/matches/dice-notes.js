// This browser's share of the dice. It keeps the server's commitment, every value sent and every roll shown, so that a
// finished game can be checked against them.
import { randomHex } from "../common/random.js";
import { loadStored, removeStored, saveStored } from "../common/storage.js";

/** @import {LogEntryResponse, TableViewResponse} from "../api-types.js" */
/**
 * @typedef {object} DiceNotes
 * @property {string} commitment Empty where this browser did not see the game played.
 * @property {boolean} [reseeded] Whether the game had another commitment before this one.
 * @property {Record<number, string>} values By the sequence number that each answered.
 * @property {Record<number, number[]>} dice By the roll's own sequence number.
 */

const GAMES_KEPT = 500;

/**
 * Add a game to the index of notes, and delete the notes of the oldest games beyond the limit.
 * @param {string} name of a game's record, which becomes the newest
 */
function registerGame(name) {
  const { names } = loadStored("dice", { names: /** @type {string[]} */ ([]) });
  names.push(name);
  names.splice(0, Math.max(0, names.length - GAMES_KEPT)).forEach(removeStored);
  saveStored("dice", { names });
}

/**
 * Return this browser's notes on a game.
 * @param {string} id
 * @param {number} game
 * @returns {DiceNotes}
 */
export const notesOf = (id, game) => loadStored(`dice.${id}.${game}`, { commitment: "", values: {}, dice: {} });

/**
 * Add to a game's notes. The first value recorded is kept, unless the seed has been replaced.
 * @param {TableViewResponse} view
 * @param {(notes: DiceNotes) => void} write
 */
function updateNotes({ id, game, commitment, sequence }, write) {
  const notes = notesOf(id, game);
  if (!notes.commitment) registerGame(`dice.${id}.${game}`);
  else if (notes.commitment !== commitment) {
    // A restored site has lost the later rolls, and its new seed must not meet a value that was sent before.
    notes.reseeded = true;
    for (const later of Object.keys(notes.values).map(Number)) if (later >= sequence) delete notes.values[later];
    for (const later of Object.keys(notes.dice).map(Number)) if (later > sequence) delete notes.dice[later];
  }
  notes.commitment = commitment;
  write(notes);
  saveStored(`dice.${id}.${game}`, notes);
  return notes;
}

/**
 * Record the rolls among these entries.
 * @param {TableViewResponse} view
 * @param {LogEntryResponse[]} entries
 */
export function noteRolls(view, entries) {
  // A commitment first seen beside its seed would prove nothing.
  if (!view.mine.length || view.terms.own_dice || view.result || view.outcome) return;
  updateNotes(view, (notes) => {
    for (const { value, sequence, dice } of entries) if (value) notes.dice[sequence] ??= dice;
  });
}

/**
 * Return the random value for the roll that this view waits for. It is drawn once, and reused on every retry.
 * @param {TableViewResponse} view
 */
export function rollValue(view) {
  const notes = updateNotes(view, ({ values }) => {
    values[view.sequence] ??= randomHex();
  });
  return notes.values[view.sequence];
}
