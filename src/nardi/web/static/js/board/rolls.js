// Turns a roll, and the steps made with it, into the dice that a board shows.

/** @import {Throw} from "./dice.js" */
/** @import {Side, Step} from "./position.js" */

/**
 * Return the dice in descending order.
 * @param {number[]} dice
 */
export const largestFirst = (dice) => [...dice].sort((a, b) => b - a);

/**
 * Return, for each die, whether these steps have used it.
 * @param {number[]} dice
 * @param {Step[]} steps
 */
export function spentDice(dice, steps) {
  const used = steps.map((step) => step.die);
  return dice.map((die) => used.includes(die) && Boolean(used.splice(used.indexOf(die), 1)));
}

/**
 * Return the dice to show for a roll: one for each step that it gives.
 * @param {number[]} roll
 */
export const diceOf = (roll) => (roll.length === 2 && roll[0] === roll[1] ? [...roll, ...roll] : largestFirst(roll));

/**
 * Return what a board needs to show a side's dice, with those already used marked.
 * @param {string | number} id
 * @param {Side} side
 * @param {number[]} dice
 * @param {Step[]} steps made so far
 * @returns {Throw}
 */
export function makeThrow(id, side, dice, steps) {
  const spent = spentDice(dice, steps);
  return { id: String(id), dice: dice.map((value, index) => ({ value, side, spent: spent[index] })) };
}
