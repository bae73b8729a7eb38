// The star on a verdict's card. Once a position is starred, its deeper look and its rollout are stored.
import { errorMessage, requestJson } from "../common/api.js";
import { t } from "../common/i18n.js";
import { starButton, starPosition } from "./star-dialog.js";
import { StoredRollout } from "./stored-rollout.js";

/** @import {StarAnalysisResponse, StarLookupResponse, StarResponse, VerdictResponse} from "../api-types.js" */
/** @import {Rollout} from "../analysis/rollout.js" */

const POLL = 1500;
// Stepping quickly through a game asks about none of the moves on the way.
const LOOKUP_DELAY = 120;

/**
 * Return a decision, and the choice that was made in it, as a `StarRequest`.
 * @param {VerdictResponse} verdict
 */
function requestOf({ spot: { query, turn, ask }, choices, made }) {
  const choice = choices[made ?? -1];
  return { query, turn, ask, made: choice ? (choice.action ?? choice.steps) : null };
}

export class CardStar {
  /** Whether the analysis is another player's, which this one can only read. */
  readOnly = false;
  /** What went wrong last, if anything. */
  problem = "";
  #adopt;
  /** @type {VerdictResponse | null} */
  #verdict = null;
  /** @type {StarResponse | null} */
  #star = null;
  /** The API path of the star whose analysis the card shows, or "". */
  #path = "";
  /** @type {StarAnalysisResponse | null} */
  #analysis = null;
  #pinned = false;
  #timer = 0;
  /** Counts what has been asked of the server, so that a stale answer is dropped. */
  #asked = 0;

  /**
   * Create the star of a card.
   * @param {(verdict: VerdictResponse) => void} adopt has the card show this verdict, and ask for `rollout` again
   */
  constructor(adopt) {
    this.#adopt = adopt;
  }

  /**
   * Tie the card to one star for good, on that star's own page.
   * @param {string} path
   * @param {StarAnalysisResponse} analysis
   */
  pin(path, analysis) {
    [this.#pinned, this.#path, this.#analysis] = [true, path, analysis];
  }

  /**
   * Find out whether the card's new verdict is of a starred position.
   * @param {VerdictResponse | null} verdict
   */
  follow(verdict) {
    this.#verdict = verdict;
    this.#forgetRequests();
    if (this.#pinned) return this.#watch();
    [this.#star, this.#path, this.#analysis, this.problem] = [null, "", null, ""];
    // Without an answer the position only looks unstarred, and starring it again changes nothing.
    if (verdict) this.#timer = setTimeout(() => this.#lookUp().catch(() => {}), LOOKUP_DELAY);
  }

  /**
   * Make the star's button.
   * @param {VerdictResponse} verdict
   * @param {Rollout | null} rollout the card's own, if it has begun one
   */
  button(verdict, rollout) {
    if (this.#pinned) return null;
    return starButton(this.#star, () =>
      starPosition(requestOf(verdict), (star) => {
        if (this.#verdict?.spot === verdict.spot) this.#starred(star, verdict, rollout);
      }),
    );
  }

  /**
   * Return the star's rollout, or null if the position is not starred.
   * @param {VerdictResponse} verdict
   * @param {boolean} [unstarted] whether to return one that has yet to be started
   */
  rollout(verdict, unstarted = false) {
    const stored = this.#analysis?.rollout ?? null;
    if (!this.#path || !(stored || unstarted)) return null;
    const rollout = new StoredRollout(verdict, (method) => this.#send("rollout", method));
    rollout.update(stored);
    return rollout;
  }

  /** Whether what the card finds out is stored. */
  get stores() {
    return Boolean(this.#path);
  }

  /** Have the star judged at the strongest level, and show that. */
  async deepen(path = this.#path) {
    const failure = await requestJson(`${path}/deeper`, {}).then(() => "", errorMessage);
    if (path !== this.#path) return;
    // Asked again, because the rollout may have been started or stopped meanwhile.
    if (failure) this.#show(this.#analysis, failure);
    else await this.#send("analysis", "GET");
  }

  async #lookUp() {
    const [verdict, asked] = [this.#verdict, this.#asked];
    if (!verdict) return;
    /** @type {StarLookupResponse} */
    const { star, analysis } = await requestJson("notebook/lookup", requestOf(verdict));
    if (asked !== this.#asked || !star) return;
    this.#bind(star, verdict);
    this.#show(this.#path ? analysis : null);
  }

  /**
   * Take a star. Its analysis is the card's only if both judge the same choice.
   * @param {StarResponse | null} star
   * @param {VerdictResponse} verdict
   */
  #bind(star, verdict) {
    const same = star && JSON.stringify(star.made) === JSON.stringify(requestOf(verdict).made);
    [this.#star, this.#path] = [star, same ? `notebook/stars/${star.id}` : ""];
  }

  /**
   * Show that a star was made, changed or deleted. What the card had found out before is stored with a new one.
   * @param {StarResponse | null} star
   * @param {VerdictResponse} verdict
   * @param {Rollout | null} rollout
   */
  async #starred(star, verdict, rollout) {
    const known = Boolean(this.#star);
    this.#bind(star, verdict);
    if (known && star) return;
    this.#forgetRequests();
    this.#show(null);
    const path = this.#path;
    if (path && verdict.level === "best") await this.deepen(path);
    if (path && rollout) await this.#send("rollout", "POST", path);
  }

  /**
   * Send a request about the star, and show the analysis that comes back.
   * @param {string} what
   * @param {string} method
   * @param {string} [path]
   */
  async #send(what, method, path = this.#path) {
    const asked = path === this.#path ? this.#forgetRequests() : -1;
    try {
      const analysis = await requestJson(`${path}/${what}`, undefined, method);
      if (asked === this.#asked) this.#show(analysis);
    } catch (failure) {
      if (asked === this.#asked) this.#show(this.#analysis, errorMessage(failure));
    }
  }

  /**
   * Show the star's analysis, and keep up with its rollout.
   * @param {StarAnalysisResponse | null} analysis
   * @param {string} [problem]
   */
  #show(analysis, problem = "") {
    if (!this.#verdict) return;
    this.#analysis = analysis;
    this.problem = problem || (analysis?.rollout?.status === "failed" ? t("error.engine_failed") : "");
    // The card keeps its own position, for the star may have been made with the other colour on roll.
    if (analysis?.verdict?.level === "best" && this.#verdict.level !== "best")
      this.#verdict = { ...analysis.verdict, spot: this.#verdict.spot };
    this.#adopt(this.#verdict);
    this.#watch();
  }

  #watch() {
    clearTimeout(this.#timer);
    if (this.#analysis?.rollout?.status === "running")
      this.#timer = setTimeout(() => this.#send("analysis", "GET"), POLL);
  }

  #forgetRequests() {
    clearTimeout(this.#timer);
    this.#asked += 1;
    return this.#asked;
  }
}
