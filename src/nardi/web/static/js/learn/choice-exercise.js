// An exercise that asks a question about the board.
import { SIDES } from "../board/position.js";
import { html } from "../common/dom.js";

/** @import {ChoiceExercise} from "./page-data.js" */
/** @import {Feedback, Task} from "./page-data.js" */

const RAISE = "action.raise";

/**
 * Start an exercise that is answered with a button.
 * @param {ChoiceExercise} exercise
 * @param {Feedback} feedback
 * @returns {Task}
 */
export function startChoiceExercise({ name, choices, answer, wrong, opening, before, after }, feedback) {
  const buttons = choices.map(({ value, label }) => {
    const button = html("button", { type: "button", class: "button", "data-choice": value }, label);
    button.addEventListener("click", () => {
      if (value === answer) return feedback.accept();
      button.classList.add("tried");
      feedback.reject(wrong);
    });
    return button;
  });
  // As at the table, a tap on the cube offers a raise.
  const raise = buttons.find((button) => button.dataset.choice === RAISE);
  const thrown = opening
    ? { id: name, dice: SIDES.map((side, index) => ({ side, value: opening[index] })) }
    : undefined;

  return {
    choices: buttons,
    buttons: () => ({}),
    run(command) {
      if (command === "raise") raise?.click();
      return command === "raise";
    },
    scene(solved) {
      const { checkers, cube } = solved ? after : before;
      return { checkers, thrown, cube: cube ? { ...cube, ready: Boolean(raise) && !solved } : undefined };
    },
  };
}
