// Edits a draft by pointer or by keyboard, and shows why a step is refused. It knows nothing of matches: whatever owns
// a draft, such as a table or a lesson, can use it.
import { announce } from "../../common/announcer.js";
import { errorMessage } from "../../common/api.js";
import { t } from "../../common/i18n.js";
import { BAR } from "../position.js";
import { describeStack, describeSteps, placeName } from "./place-names.js";

/** @import {Board} from "../board.js" */
/** @import {Step} from "../position.js" */
/** @import {Draft} from "./draft.js" */
/**
 * @typedef {object} DraftOwner
 * @property {Draft | null} draft
 * @property {boolean} [busy] The draft may not change just now.
 * @property {<T>(change: (draft: Draft) => T) => T | undefined} edit Change the draft, if there is one, and show the
 *   board again.
 * @property {(source: number | null, target: number | null) => Promise<string | Node>} why The reason that a step is
 *   refused, in the reader's language, or "" if no rule forbids it. Null stands for any place.
 */

const DICE = [1, 2, 3, 4, 5, 6];

/**
 * The key bindings to give `bindKeys`, together with `MoveInput.run`.
 * @type {Record<string, string[]>}
 */
export const MOVE_KEYS = {
  Enter: ["move"],
  ArrowLeft: ["previous"],
  ArrowUp: ["previous"],
  ArrowRight: ["next"],
  ArrowDown: ["next"],
  ...Object.fromEntries(DICE.map((die) => [`Digit${die}`, [`die${die}`]])),
  KeyS: ["swap"],
  KeyU: ["undo"],
  Backspace: ["undo"],
};

export class MoveInput {
  #owner;
  #board;
  #showRefusal;
  #byKeyboard = false;
  #place = 0;
  #attempts = 0;

  /**
   * What can be done while checkers are still to be moved.
   * @type {Record<string, () => void>}
   */
  #commands = {
    previous: () => this.#choose(-1),
    next: () => this.#choose(1),
    move: () => this.#move(),
    ...Object.fromEntries(DICE.map((die) => [`die${die}`, () => this.#move(die)])),
    swap: () => this.#owner.edit((draft) => announce(draft.swap().join(", "))),
  };

  /**
   * Connect a draft's owner to a board.
   * @param {DraftOwner} owner
   * @param {Board} board
   * @param {(text: string | Node) => void} showRefusal is given "" to hide the last refusal
   */
  constructor(owner, board, showRefusal) {
    this.#owner = owner;
    this.#board = board;
    this.#showRefusal = showRefusal;
  }

  /**
   * Return the place that the keys would move from: the last one chosen while it can move, or else the farthest back.
   */
  get cursor() {
    const sources = this.#owner.draft?.sources ?? [];
    if (!this.#byKeyboard || !sources.length) return null;
    return sources.includes(this.#place) ? this.#place : Math.max(...sources);
  }

  /**
   * Run one of the commands of `MOVE_KEYS` if it can be run now, and return whether it could.
   * @param {string} command
   */
  run(command) {
    const { draft } = this.#owner;
    if (command === "undo") return this.#undo();
    if (!draft || draft.finished || !this.#commands[command]) return false;
    this.#commands[command]();
    return true;
  }

  /**
   * Move the checker that was tapped, or bring checkers to the empty point that was.
   * @param {number} place
   * @param {boolean} secondary
   */
  tap(place, secondary) {
    const { draft } = this.#owner;
    this.#byKeyboard = false;
    if (draft && place > 0 && draft.count(place)) this.#attempt(() => draft.tap(place, secondary), place, null);
    else if (draft && draft.steps.length < draft.dice.length && place !== BAR)
      this.#attempt(() => draft.makePoint(place), null, place);
    else this.#owner.edit(() => {});
  }

  /**
   * Move a checker that was dragged.
   * @param {number} source
   * @param {number} target
   */
  drop(source, target) {
    this.#byKeyboard = false;
    // The bar is no place to go, and tabula's tray of waiting checkers is none to go back to.
    if (target < BAR) this.#attempt((draft) => draft.drag(source, target), source, target);
  }

  announceCursor() {
    const { cursor } = this;
    const { draft } = this.#owner;
    if (cursor === null || !draft) return;
    const targets = draft.targets(cursor).map(placeName).join(", ");
    announce(`${describeStack(cursor, draft.count(cursor))}, ${t("say.targets", { targets })}`);
  }

  #undo() {
    if (!this.#owner.draft?.steps.length || !this.#owner.edit((draft) => draft.undo())) return false;
    this.#attempts += 1;
    this.#showRefusal("");
    announce(t("say.undone"));
    return true;
  }

  /**
   * Choose the next checker that can move.
   * @param {1 | -1} direction
   */
  #choose(direction) {
    const sources = this.#board.inScreenOrder(this.#owner.draft?.sources ?? []);
    const { cursor } = this;
    this.#byKeyboard = true;
    if (cursor !== null) this.#place = sources[(sources.indexOf(cursor) + direction + sources.length) % sources.length];
    this.#owner.edit(() => {});
    this.announceCursor();
  }

  /**
   * Move the chosen checker, by this die or by the first that can.
   * @param {number} [die]
   */
  #move(die) {
    const { cursor } = this;
    if (cursor === null) return this.#choose(1);
    if (die) this.#attempt((draft) => draft.step(cursor, die), cursor, Math.max(0, Math.min(cursor, BAR) - die));
    else this.#attempt((draft) => draft.tap(cursor), cursor, null);
    this.announceCursor();
  }

  /**
   * Try to make steps, and show the reason if they are refused.
   * @param {(draft: Draft) => Step[] | undefined} make
   * @param {number | null} source
   * @param {number | null} target
   */
  async #attempt(make, source, target) {
    const { draft, busy } = this.#owner;
    if (!draft || busy) return;
    const attempt = ++this.#attempts;
    const steps = this.#owner.edit((current) => {
      const made = make(current);
      this.#place = made?.at(-1)?.target ?? this.#place;
      return made;
    });
    if (steps) {
      this.#showRefusal("");
      announce(describeSteps(steps) + (draft.finished ? `. ${t("status.confirm")}` : ""));
    } else {
      if (source !== null) this.#board.shake(source);
      const otherwise = source === null ? t("notice.unreachable_point") : "";
      const reason = (await this.#owner.why(source, target).catch(errorMessage)) || otherwise;
      if (attempt === this.#attempts && draft === this.#owner.draft) this.#showRefusal(reason);
    }
  }
}
