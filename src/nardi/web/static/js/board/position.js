// Positions as the board is given them. Nothing here says what is legal.

/** @typedef {"white" | "black"} Side */
/** @typedef {"opposed" | "shifted" | "shared"} Layout */
/** @typedef {Record<Side, number[]>} Checkers Counts by place, each side in its own numbering. */
/** @typedef {{source: number, target: number}} Move */
/** @typedef {Move & {die: number, hit: boolean}} Step */

export const OFF = 0;
export const BAR = 25;
export const START = 26;
export const PLACES = Array.from({ length: START + 1 }, (_, place) => place);
export const POINTS = PLACES.slice(1, BAR);
/** @type {Side[]} */
export const SIDES = ["white", "black"];

/**
 * Return the other side.
 * @param {Side} side
 * @returns {Side}
 */
export const otherSide = (side) => (side === "white" ? "black" : "white");

/**
 * Return the same point in the other side's numbering.
 * @param {Layout} layout
 * @param {number} point
 */
export function opponentsPoint(layout, point) {
  return { opposed: 25 - point, shifted: ((point + 11) % 24) + 1, shared: point }[layout];
}

/**
 * Return the position after a side makes these steps.
 * @param {Checkers} checkers
 * @param {Layout} layout
 * @param {Side} side
 * @param {Step[]} steps
 */
export function afterSteps(checkers, layout, side, steps) {
  const after = { white: [...checkers.white], black: [...checkers.black] };
  for (const { source, target, hit } of steps) {
    after[side][source] -= 1;
    after[side][target] += 1;
    if (hit) {
      after[otherSide(side)][opponentsPoint(layout, target)] -= 1;
      after[otherSide(side)][BAR] += 1;
    }
  }
  return after;
}

/**
 * Return a side's pip count.
 * @param {number[]} counts
 */
export function pipCount(counts) {
  return counts.reduce((sum, count, place) => sum + count * Math.min(place, BAR), 0);
}
