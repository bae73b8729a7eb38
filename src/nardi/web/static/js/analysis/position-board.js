// A board that shows one position, on which its roll can be played.
import { Board } from "../board/board.js";
import { Draft } from "../board/input/draft.js";
import { MoveInput } from "../board/input/move-input.js";
import { refusalNote } from "../board/input/refusal.js";
import { otherSide } from "../board/position.js";
import { diceOf, makeThrow } from "../board/rolls.js";
import { requestJson } from "../common/api.js";
import { find, setChildren } from "../common/dom.js";
import { settings, watchSettings } from "../common/settings.js";

/** @import {PositionResponse, SituationResponse} from "../api-types.js" */
/** @import {BoardListener, Scene} from "../board/board.js" */
/** @import {Side, Step} from "../board/position.js" */

const TOAST_TIME = 4000;

/**
 * Return the scene for a decision.
 * @param {SituationResponse} spot
 * @param {Side} mine
 * @returns {Scene}
 */
export function decisionScene({ rules, turn, checkers, dice, ask, stake, next_stake, owner, crawford }, mine) {
  const { viewpoint, mirrored, numbers } = settings;
  const near = viewpoint === "white" || viewpoint === "black" ? viewpoint : mine;
  const offeredBy = ask === "answer" ? turn : ask === "answer_beaver" ? otherSide(turn) : null;
  return {
    seating: { layout: rules.layout, near, mirrored },
    checkers,
    numbers,
    mover: ask === "answer" ? otherSide(turn) : turn,
    thrown: dice.length ? { ...makeThrow("", turn, diceOf(dice), []), still: true } : undefined,
    cube:
      rules.options.cube === "off" || crawford
        ? undefined
        : { value: offeredBy ? next_stake : stake, owner, offeredBy },
  };
}

/** Holds the page's board, its position and the draft of a play. */
export class PositionBoard {
  /** @type {PositionResponse | null} */
  position = null;
  /** @type {Draft | null} */
  draft = null;
  /**
   * What is drawn over the position while no step has been made, or instead of it if it has its own checkers.
   * @type {Partial<Scene>}
   */
  overlay = {};
  /**
   * Takes the board's gestures instead of `moveInput`.
   * @type {Omit<BoardListener, "tapPiece"> | null}
   */
  editor = null;
  #changed;
  #toastTimer = 0;

  /**
   * Create the board in `#board`.
   * @param {() => void} changed
   * @param {() => void} confirm
   */
  constructor(changed, confirm) {
    this.#changed = changed;
    /** @type {Board} */
    this.board = new Board(find("#board"), {
      isLive: () => Boolean(this.editor ?? this.draft),
      tap: (place, secondary) => (this.editor ?? this.moveInput).tap(place, secondary),
      drop: (source, target) => (this.editor ?? this.moveInput).drop(source, target),
      tapPiece: (piece) => piece === "dice" && (this.draft?.finished ? confirm() : this.moveInput.run("swap")),
    });
    /** @type {MoveInput} */
    this.moveInput = new MoveInput(this, this.board, (note) => this.toast(note));
    watchSettings(() => this.show());
  }

  /**
   * Show a position, and start a draft if it has a roll to play.
   * @param {PositionResponse} position
   * @param {boolean} [playable]
   */
  set(position, playable = true) {
    const { graph, dice, checkers, rules, turn } = position;
    this.position = position;
    this.overlay = {};
    this.draft =
      graph && playable ? new Draft(graph, diceOf(dice), { checkers, layout: rules.layout, side: turn }) : null;
    this.toast("");
    this.show();
  }

  /**
   * Make a whole play.
   * @param {Step[]} steps
   */
  make(steps) {
    this.edit((draft) => {
      draft.clear();
      for (const { source, die } of steps) draft.step(source, die);
    });
  }

  show() {
    if (!this.position) return;
    const drafted = this.draft?.scene("", settings.targets);
    const overlay = this.draft?.steps.length && !this.overlay.checkers ? {} : this.overlay;
    this.board.show({
      ...decisionScene(this.position, "white"),
      ...drafted,
      ...overlay,
      cursor: this.moveInput.cursor,
    });
    this.#changed();
  }

  /**
   * Change the draft, and show the board again.
   * @template T
   * @param {(draft: Draft) => T} change
   */
  edit(change) {
    if (this.overlay.checkers) this.overlay = {};
    const outcome = this.draft ? change(this.draft) : undefined;
    this.show();
    return outcome;
  }

  /**
   * Return why the draft cannot go on by this step.
   * @param {number | null} source
   * @param {number | null} target
   */
  async why(source, target) {
    if (!this.position) return "";
    const { refusal } = await requestJson("coach/why", {
      query: this.position.query,
      steps: this.draft?.steps,
      source,
      target,
    });
    return refusalNote(refusal, this.position.rules.game);
  }

  /**
   * Show a note over the board for a while.
   * @param {string | Node} note
   */
  toast(note) {
    clearTimeout(this.#toastTimer);
    setChildren(find("#toast"), note);
    find("#toast").hidden = !note;
    if (note) this.#toastTimer = setTimeout(() => this.toast(""), TOAST_TIME);
  }
}
