// A person's hand on the checkers, by pointer or by keyboard, and the reason when a step is refused.
import { askWhy, explain, reasonOf } from "../api.js";
import { BAR, afterSteps } from "../board/position.js";
import { t } from "../words.js";
import { announce } from "./furniture.js";
import { placeName, sayStack, sayStep } from "./speech.js";

/** @import {Board} from "../board/board.js" */
/** @import {Step} from "../board/position.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Session} from "./session.js" */

export class Hand {
  #session;
  #board;
  #complain;
  #byKeyboard = false;
  #place = 0;
  #attempts = 0;

  /** @param {Session} session @param {Board} board @param {(text: string) => void} complain is given "" to stop complaining */
  constructor(session, board, complain) {
    this.#session = session;
    this.#board = board;
    this.#complain = complain;
  }

  /** The checker that the keys would move: the last one chosen while it can move, or else the farthest back. */
  get cursor() {
    const sources = this.#session.draft?.sources ?? [];
    if (!this.#byKeyboard || !sources.length) return null;
    return sources.includes(this.#place) ? this.#place : Math.max(...sources);
  }

  /** How many of the mover's checkers the draft has on a place. @param {number} place */
  #count(place) {
    const { view, draft } = this.#session;
    return view?.turn ? afterSteps(view.checkers, view.rules.layout, view.turn, draft?.steps ?? [])[view.turn][place] : 0;
  }

  /** @param {number} place @param {boolean} secondary */
  tap(place, secondary) {
    const session = this.#session;
    this.#byKeyboard = false;
    const holdsMine = place > 0 && this.#count(place) > 0;
    if (!session.draft || (!holdsMine && (session.draft.finished || place === BAR))) {
      if (holdsMine && session.may("roll") && !session.rollsItself) this.#complain(t("error.roll_first"));
      session.edit(() => {});
    } else if (holdsMine) {
      this.#attempt((draft) => draft.tap(place, secondary), place, null);
    } else {
      this.#attempt((draft) => draft.gather(place), null, place);
    }
  }

  /** @param {number} source @param {number} target */
  drop(source, target) {
    this.#byKeyboard = false;
    // The bar is no place to go, and tabula's tray of waiting checkers is none to go back to.
    if (target < BAR) this.#attempt((draft) => draft.carry(source, target), source, target);
  }

  /** Choose the next checker that can move. @param {1 | -1} direction */
  choose(direction) {
    const sources = this.#board.inScreenOrder(this.#session.draft?.sources ?? []);
    const { cursor } = this;
    this.#byKeyboard = true;
    if (cursor !== null) this.#place = sources[(sources.indexOf(cursor) + direction + sources.length) % sources.length];
    this.#session.edit(() => {});
    this.sayCursor();
  }

  /** Move the chosen checker, by this die or by the first that can. @param {number} [die] */
  move(die) {
    const { cursor } = this;
    if (cursor === null) return this.choose(1);
    if (die) this.#attempt((draft) => draft.step(cursor, die), cursor, Math.max(0, Math.min(cursor, BAR) - die));
    else this.#attempt((draft) => draft.tap(cursor), cursor, null);
    this.sayCursor();
  }

  sayCursor() {
    const { cursor } = this;
    if (cursor === null) return;
    const targets = this.#session.draft?.targets(cursor).map(placeName) ?? [];
    announce(`${sayStack(cursor, this.#count(cursor))}, ${t("say.targets", { targets: targets.join(", ") })}`);
  }

  /** @param {(draft: Draft) => Step[] | undefined} make @param {number | null} source @param {number | null} target */
  async #attempt(make, source, target) {
    const { view, draft, busy } = this.#session;
    if (!view || !draft || busy) return;
    const attempt = ++this.#attempts;
    const steps = this.#session.edit((current) => {
      const made = make(current);
      this.#place = made?.at(-1)?.target ?? this.#place;
      return made;
    });
    if (steps) {
      this.#complain("");
      announce(sayStep(steps) + (draft.finished ? `. ${t("status.confirm")}` : ""));
    } else if (source === null) {
      this.#complain(t("notice.unreachable_point"));
    } else {
      this.#board.shake(source);
      const question = { sequence: view.sequence, steps: draft.steps, source, target };
      const reason = await askWhy(view.id, question).then(({ refusal }) => (refusal ? explain(refusal) : ""), reasonOf);
      if (attempt === this.#attempts && draft === this.#session.draft) this.#complain(reason);
    }
  }
}
