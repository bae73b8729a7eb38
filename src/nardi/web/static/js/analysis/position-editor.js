// Sets a position up by hand. The server checks that it is a possible one.
import { BAR, OFF, PLACES, START, opponentsPoint, otherSide } from "../board/position.js";

/** @import {Checkers, Layout, Side} from "../board/position.js" */

/** @type {Record<number, string>} */
const NAMES = { [BAR]: "bar", [START]: "start" };

/**
 * Return a position as text, in the form that the server reads.
 * @param {Checkers} checkers
 * @param {Side} turn
 */
export function positionText(checkers, turn) {
  /**
   * Return one side's checkers as text.
   * @param {number[]} counts
   */
  const side = (counts) =>
    PLACES.filter((place) => place && counts[place])
      .map((place) => `${NAMES[place] ?? place}:${counts[place]}`)
      .join(" ") || "-";
  return `${side(checkers[turn])} / ${side(checkers[otherSide(turn)])}`;
}

/**
 * Return a position with every checker off the board.
 * @returns {Checkers}
 */
export function emptyPosition() {
  const allOff = () => PLACES.map((place) => (place === OFF ? 15 : 0));
  return { white: allOff(), black: allOff() };
}

export class PositionEditor {
  /** The key of the text that says why a change was not made, if one was not. */
  refusal = "";
  #layout;

  /**
   * Start from a copy of a position.
   * @param {Checkers} checkers
   * @param {Layout} layout
   */
  constructor(checkers, layout) {
    this.checkers = structuredClone(checkers);
    this.#layout = layout;
  }

  /**
   * Put a checker on a point, from those off the board. If the other side holds the point, remove one of theirs.
   * @param {Side} side
   * @param {number} place
   */
  add(side, place) {
    const counts = this.checkers[side];
    if (place === OFF || place === START)
      this.move(side, place, place === OFF && this.#layout === "shared" ? START : OFF);
    else if (this.#taken(side, place)) this.remove(side, place);
    else if (counts[OFF] || counts[START]) this.move(side, counts[OFF] ? OFF : START, place);
    else this.refusal = "analysis.none_spare";
  }

  /**
   * Take a checker of either side off a place, which is in `side`'s numbering.
   * @param {Side} side
   * @param {number} place
   */
  remove(side, place) {
    if (this.checkers[side][place]) this.move(side, place, OFF);
    else this.move(otherSide(side), place > OFF && place < BAR ? opponentsPoint(this.#layout, place) : place, OFF);
  }

  /**
   * Move a checker, unless the other side holds its target.
   * @param {Side} side
   * @param {number} source
   * @param {number} target
   */
  move(side, source, target) {
    if (this.#taken(side, target)) this.refusal = "analysis.point_taken";
    if (!this.checkers[side][source] || this.refusal) return;
    this.checkers[side][source] -= 1;
    this.checkers[side][target] += 1;
  }

  /**
   * Return whether the other side holds a point.
   * @param {Side} side
   * @param {number} place
   */
  #taken(side, place) {
    return place > OFF && place < BAR && this.checkers[otherSide(side)][opponentsPoint(this.#layout, place)] > 0;
  }
}
