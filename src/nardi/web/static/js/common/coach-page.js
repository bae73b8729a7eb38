// What the coach's pages share.
import { errorMessage } from "./api.js";
import { find, showText } from "./dom.js";

/**
 * Show a failure at the top of the page, or hide the last one if none is given.
 * @param {unknown} [failure]
 */
export const showCoachError = (failure) => showText(find("#problem"), failure ? errorMessage(failure) : "");

/**
 * Show the buttons under the board that are named, each with whether it can be pressed.
 * @param {Record<string, boolean>} offered
 */
export function offerButtons(offered) {
  for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (
    document.querySelectorAll(".steps [data-action]")
  )) {
    const name = button.dataset.action ?? "";
    // Keys must go on working when the button that had the focus goes away.
    if (button === document.activeElement && !offered[name]) find("#board").focus({ preventScroll: true });
    button.hidden = !(name in offered);
    button.disabled = !offered[name];
  }
}
