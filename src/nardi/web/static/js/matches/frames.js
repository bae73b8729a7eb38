// A frame is one moment of a match as the table shows it: the current state, a step of a play, or a past play.
import { afterSteps } from "../board/position.js";
import { diceOf, makeThrow } from "../board/rolls.js";

/** @import {LogEntryResponse, RulesResponse} from "../api-types.js" */
/** @import {MatchState} from "../common/types.js" */
/** @import {Scene} from "../board/board.js" */
/** @import {Throw} from "../board/dice.js" */
/** @import {Side, Step} from "../board/position.js" */
/**
 * @typedef {object} Frame
 * @property {MatchState} standing
 * @property {Partial<Scene>} scene What the standing alone does not say.
 * @property {string} status
 * @property {number[]} [roll] To be named beside the status.
 */

/**
 * Return the dice of an opening roll, one for each side.
 * @param {LogEntryResponse} entry
 * @returns {Throw}
 */
export const openingThrow = ({ sequence, dice }) => ({
  id: String(sequence),
  dice: [
    { value: dice[0], side: "white" },
    { value: dice[1], side: "black" },
  ],
});

/**
 * Return the scene of a turn after some of its steps.
 * @param {RulesResponse} rules
 * @param {MatchState} before
 * @param {Side} side
 * @param {Step[]} steps
 * @returns {Partial<Scene>}
 */
export const partialPlayScene = (rules, before, side, steps) => ({
  mover: side,
  checkers: afterSteps(before.checkers, rules.layout, side, steps),
});

/**
 * Return a frame that draws a play as arrows on the position that it was made from.
 * @param {MatchState} before
 * @param {Side} side
 * @param {number[]} roll
 * @param {Step[]} steps
 * @param {string} status
 * @returns {Frame}
 */
export function arrowFrame(before, side, roll, steps, status) {
  const dice = { ...makeThrow("", side, diceOf(roll), []), still: true };
  return { standing: before, status, roll, scene: { mover: side, arrows: steps, thrown: dice, pace: 0 } };
}
