// A star's rollout, which runs on the server and is only watched from here.
import { Rollout } from "../analysis/rollout.js";

/** @import {StarRolloutResponse, VerdictResponse} from "../api-types.js" */

export class StoredRollout extends Rollout {
  #verdict;
  #send;
  /** @type {StarRolloutResponse["lines"]} */
  #lines = [];

  /**
   * Prepare to show a star's rollout beside a verdict's choices.
   * @param {VerdictResponse} verdict
   * @param {(method: "POST" | "DELETE") => Promise<void>} send starts or stops it
   */
  constructor(verdict, send) {
    super(verdict, () => {});
    this.#verdict = verdict;
    this.#send = send;
  }

  /**
   * Take the server's latest figures.
   * @param {StarRolloutResponse | null} stored
   */
  update(stored) {
    [this.trials, this.running, this.#lines] = [stored?.trials ?? 0, stored?.status === "running", stored?.lines ?? []];
  }

  /**
   * Return the estimate so far of a play, or of a line of the cube.
   * @param {number} index
   */
  estimate(index) {
    const { spot, choices } = this.#verdict;
    if (spot.ask !== "play") return this.#lines[0]?.equities[index] ?? null;
    return this.#lines.find(({ notation }) => notation === choices[index]?.notation)?.equities[0] ?? null;
  }

  start() {
    this.running = true;
    return this.#send("POST");
  }

  stop() {
    this.running = false;
    this.#send("DELETE");
  }

  /** Do nothing: the server goes on when the page shows something else. */
  leave() {}
}
