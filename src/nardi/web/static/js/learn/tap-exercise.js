// An exercise that asks for a place on the board.
import { BAR, POINTS } from "../board/position.js";
import { makeThrow } from "../board/rolls.js";
import { announce } from "../common/announcer.js";
import { t } from "../common/i18n.js";

/** @import {TapExercise} from "./page-data.js" */
/** @import {Feedback, Task} from "./page-data.js" */

const CHOOSABLE = [...POINTS, BAR];

/**
 * Say which place was tapped.
 * @param {number} place
 */
function describeTapped(place) {
  if (POINTS.includes(place)) return t("learn.tapped_point", { point: place });
  return t(place === BAR ? "learn.tapped_bar" : "learn.tapped_tray");
}

/**
 * Start an exercise that is answered with a tap on a place.
 * @param {TapExercise} exercise
 * @param {Feedback} feedback
 * @returns {Task}
 */
export function startTapExercise({ name, answers, die, becomes, wrong }, feedback) {
  /**
   * The place chosen by keyboard.
   * @type {number | null}
   */
  let cursor = null;
  let shown = false;

  /**
   * Judge a tap.
   * @param {number} place
   */
  const tap = (place) =>
    answers.includes(place) ? feedback.accept() : feedback.reject(`${describeTapped(place)} ${wrong}`);

  /**
   * Move the keyboard's cursor to the next or the previous place.
   * @param {1 | -1} direction
   */
  function choose(direction) {
    const from = cursor === null ? Math.min(0, -direction) : CHOOSABLE.indexOf(cursor);
    cursor = CHOOSABLE[(from + direction + CHOOSABLE.length) % CHOOSABLE.length];
    announce(cursor === BAR ? t("place.bar") : t("learn.point", { point: cursor }));
    feedback.changed();
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    previous: () => choose(-1),
    next: () => choose(1),
    move: () => (cursor === null ? choose(1) : tap(cursor)),
    show() {
      [shown, cursor] = [true, null];
      feedback.changed();
    },
  };

  return {
    tap,
    // To carry the checker to where it lands is as good an answer.
    drop: (_, target) => tap(target),
    buttons: () => ({ show: true }),
    run(command) {
      commands[command]?.();
      return command in commands;
    },
    scene(solved) {
      const dice = die ? { thrown: makeThrow(name, "white", [die], []) } : {};
      if (solved) return { ...dice, checkers: becomes, lit: answers, arrows: [], pace: 520 };
      return { ...dice, ...(cursor !== null ? { lit: [cursor] } : shown ? { lit: answers } : {}) };
    },
  };
}
