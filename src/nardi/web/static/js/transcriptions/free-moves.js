// Moves checkers with no regard to the dice, to record an illegal play.
import { BAR, OFF, afterSteps, opponentsPoint, otherSide } from "../board/position.js";

/** @import {PositionResponse} from "../api-types.js" */
/** @import {Step} from "../board/position.js" */

const MOST_STEPS = 8;

export class FreeMoves {
  /** @type {Step[]} */
  steps = [];
  /**
   * The place of the checker that a first tap has picked up.
   * @type {number | null}
   */
  picked = null;
  #position;
  #changed;

  /**
   * Begin from a position.
   * @param {PositionResponse} position
   * @param {() => void} changed
   */
  constructor(position, changed) {
    this.#position = position;
    this.#changed = changed;
  }

  get checkers() {
    const { checkers, rules, turn } = this.#position;
    return afterSteps(checkers, rules.layout, turn, this.steps);
  }

  isLive() {
    return true;
  }

  /**
   * Pick up a checker, or put down the one that is picked up.
   * @param {number} place
   */
  tap(place) {
    if (this.picked !== null) return this.drop(this.picked, place);
    if (place !== OFF && this.checkers[this.#position.turn][place]) this.picked = place;
    this.#changed();
  }

  /**
   * Move a checker to any place that the other side does not hold.
   * @param {number} source
   * @param {number} target
   */
  drop(source, target) {
    const { rules, turn } = this.#position;
    const onBoard = target > OFF && target < BAR;
    const enemies = onBoard ? this.checkers[otherSide(turn)][opponentsPoint(rules.layout, target)] : 0;
    const isOpen = target < BAR && enemies <= Number(rules.hitting);
    if (isOpen && source !== OFF && source !== target && this.steps.length < MOST_STEPS)
      this.steps.push({ source, target, die: 0, hit: enemies > 0 });
    this.picked = null;
    this.#changed();
  }
}
