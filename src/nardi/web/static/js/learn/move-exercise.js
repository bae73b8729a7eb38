// An exercise that asks for a play, made just as at the table.
import { Draft } from "../board/input/draft.js";
import { MoveInput } from "../board/input/move-input.js";
import { refusalNote } from "../board/input/refusal.js";
import { SIDES } from "../board/position.js";
import { diceOf } from "../board/rolls.js";
import { announce } from "../common/announcer.js";
import { requestJson } from "../common/api.js";
import { playName } from "../common/labels.js";
import { playSound } from "../common/sounds.js";

/** @import {MoveExercise} from "./page-data.js" */
/** @import {Board} from "../board/board.js" */
/** @import {DraftOwner} from "../board/input/move-input.js" */
/** @import {Checkers} from "../board/position.js" */
/** @import {Feedback, Task} from "./page-data.js" */

/**
 * Return whether two positions are equal.
 * @param {Checkers} a
 * @param {Checkers} b
 */
const same = (a, b) => SIDES.every((side) => a[side].join() === b[side].join());

/**
 * Start an exercise that is answered with a play.
 * @param {MoveExercise} exercise
 * @param {Feedback} feedback
 * @param {Board} board
 * @param {string} lesson
 * @returns {Task}
 */
export function startMoveExercise(exercise, feedback, board, lesson) {
  const { name, game, layout, before, graph, dice, answers, mistakes } = exercise;
  const draft = new Draft(graph, diceOf(dice), { checkers: before.checkers, layout, side: "white" });
  let shown = false;
  let mistaken = false;

  /** @type {DraftOwner} */
  const owner = {
    draft,
    async why(source, target) {
      const { refusal } = await requestJson(`lessons/${lesson}/${name}/why`, { steps: draft.steps, source, target });
      return refusalNote(refusal, game);
    },
    edit(change) {
      const made = draft.steps.length;
      const outcome = change(draft);
      if (draft.steps.length > made) playSound(draft.steps.slice(made).some((step) => step.hit) ? "hit" : "step");
      mistaken &&= draft.finished;
      feedback.changed();
      return outcome;
    },
  };
  const moveInput = new MoveInput(owner, board, feedback.reject);

  function again() {
    owner.edit(() => draft.clear());
    feedback.reject("");
  }

  function confirm() {
    if (answers.some((answer) => same(answer, draft.checkers))) return feedback.accept();
    mistaken = true;
    feedback.reject(mistakes.find(({ checkers }) => same(checkers, draft.checkers))?.text ?? exercise.wrong);
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    again,
    confirm,
    show() {
      shown = true;
      again();
      announce(playName(exercise.notation));
    },
  };

  /**
   * Return the buttons to show, each with whether it can be pressed.
   * @returns {Record<string, boolean>}
   */
  const buttons = () => ({
    show: true,
    undo: draft.steps.length > 0,
    ...(mistaken ? { again: true } : { confirm: draft.finished }),
  });

  /** Return the steps of the answer that are still to be made, for as long as the learner follows it. */
  function arrows() {
    const left = [...exercise.steps];
    for (const { source, target } of draft.steps) {
      const index = left.findIndex((step) => step.source === source && step.target === target);
      if (index < 0) return [];
      left.splice(index, 1);
    }
    return left;
  }

  return {
    tap: (place, secondary) => moveInput.tap(place, secondary),
    drop: (source, target) => moveInput.drop(source, target),
    buttons,
    run(command) {
      if (!commands[command] || !buttons()[command]) return moveInput.run(command);
      commands[command]();
      return true;
    },
    scene(solved) {
      const scene = { ...draft.scene(name), cursor: moveInput.cursor, arrows: shown ? arrows() : [] };
      if (scene.thrown && (solved || mistaken)) scene.thrown.offer = undefined;
      return scene;
    },
  };
}
