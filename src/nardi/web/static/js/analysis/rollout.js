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

  /** Return the indexes of the plays, best first, once each has had a block. */
  get ranking() {
    if (!this.trials || this.#verdict.spot.ask !== "play") return [];
    const mean = (/** @type {number} */ index) => this.estimate(index)?.mean ?? 0;
    return Object.keys(this.#estimates)
      .map(Number)
      .sort((a, b) => mean(b) - mean(a));
  }

  /**
   * Return how far a play is behind the best that was rolled out.
   * @param {number} index
   */
  behind(index) {
    const [mine, best] = [index, this.ranking[0]].map((each) => this.estimate(each));
    return mine && best ? best.mean - mine.mean : null;
  }

  stop() {
    this.running = false;
    this.#run += 1;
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
