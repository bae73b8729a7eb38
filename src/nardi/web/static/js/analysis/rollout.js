// A rollout, asked for block by block, so that it can be stopped and others get their turn at the engine.
import { requestJson } from "../common/api.js";

/** @import {Estimate, VerdictResponse} from "../api-types.js" */

const PLAYS = 3;
const BLOCKS = 6;

export class Rollout {
  /** How many games every line has had. */
  trials = 0;
  running = false;
  #verdict;
  #changed;
  #blocks = 0;
  #run = 0;
  /**
   * Each block's estimate, by the place of the play or of the cube's line.
   * @type {Estimate[][]}
   */
  #estimates = [];

  /**
   * Prepare a rollout of a verdict's best choices.
   * @param {VerdictResponse} verdict
   * @param {() => void} changed
   */
  constructor(verdict, changed) {
    this.#verdict = verdict;
    this.#changed = changed;
  }

  /**
   * Return a choice's estimate so far. The blocks are independent and of one size, so means and variances simply pool.
   * @param {number} index
   */
  estimate(index) {
    const blocks = this.#estimates[index];
    if (!blocks) return null;
    const mean = blocks.reduce((sum, block) => sum + block.mean, 0) / blocks.length;
    return { mean, interval: Math.hypot(...blocks.map((block) => block.interval)) / blocks.length };
  }

  /** Return the equities of no raise, a take and a pass: rolled out if they have been, and else the verdict's. */
  get cubeEquities() {
    return this.#verdict.cube.map(({ equity }, line) => this.estimate(line)?.mean ?? equity);
  }

  /**
   * Return a choice's equity by the rollout, or null if it has not been rolled out.
   * @param {number} index
   */
  #equity(index) {
    const { spot, choices, cube } = this.#verdict;
    if (!this.trials || !choices[index]) return null;
    if (spot.ask === "play") return this.estimate(index)?.mean ?? null;
    const { action, equity } = choices[index];
    const [noRaise, taken, passed] = this.cubeEquities;
    if (action === "roll") return noRaise;
    if (action === "raise") return Math.min(taken, passed);
    // Only the better of a take and a beaver is rolled out, so the other keeps its distance from it.
    return action === "pass" ? equity : equity - (taken - cube[1].equity);
  }

  /** Return the indexes of the choices that have been rolled out, best first. */
  get ranking() {
    return [...this.#verdict.choices.keys()]
      .filter((index) => this.#equity(index) !== null)
      .sort((a, b) => (this.#equity(b) ?? 0) - (this.#equity(a) ?? 0));
  }

  /**
   * Return how far a choice is behind the best that was rolled out.
   * @param {number} index
   */
  behind(index) {
    const [mine, best] = [index, this.ranking[0]].map((each) => this.#equity(each));
    return mine === null || best === null ? null : best - mine;
  }

  stop() {
    this.running = false;
    this.#run += 1;
  }

  /** End the rollout's part on this page, which has moved on to something else. */
  leave() {
    this.stop();
  }

  /** Run more blocks, from where the rollout stopped. */
  async start() {
    const { spot, choices, made } = this.#verdict;
    const indexes = spot.ask === "play" ? [...choices.keys()].filter((index) => index < PLAYS || index === made) : [0];
    const [run, last] = [this.#run, this.#blocks + BLOCKS];
    this.running = true;
    try {
      for (; this.#blocks < last; this.#blocks += 1) {
        for (const index of indexes) {
          const steps = spot.ask === "play" ? choices[index].steps : null;
          /** @type {{trials: number, equities: Estimate[]}} */
          const { trials, equities } = await requestJson("coach/rollout", {
            query: spot.query,
            steps,
            block: this.#blocks,
          });
          if (run !== this.#run) return;
          for (const [line, estimate] of equities.entries()) {
            this.#estimates[index + line] ??= [];
            this.#estimates[index + line][this.#blocks] = estimate;
          }
          if (index === indexes.at(-1)) this.trials += trials;
          this.#changed();
        }
      }
    } finally {
      if (run === this.#run) {
        this.stop();
        this.#changed();
      }
    }
  }
}
