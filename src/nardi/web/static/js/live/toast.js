// The note over the board that says why something was refused, or what the opponent has done.
import { find, setChildren } from "../common/dom.js";
import { playSound } from "../common/sounds.js";

const TOAST_TIME = 3200;
let toastTimer = 0;
let isNews = false;

/**
 * Show why something was refused, or hide the toast if there is no text.
 * @param {string | Node} text
 */
export function showToast(text) {
  const toast = find("#toast");
  clearTimeout(toastTimer);
  isNews = false;
  setChildren(toast, text);
  toast.hidden = !text;
  if (!text) return;
  playSound("refused");
  // A toast with a link stays longer, and for as long as the link is hovered or focused.
  const fade = () => {
    if (toast.querySelector("a:is(:hover, :focus-visible)")) toastTimer = setTimeout(fade, TOAST_TIME);
    else showToast("");
  };
  toastTimer = setTimeout(fade, toast.querySelector("a") ? 2 * TOAST_TIME : TOAST_TIME);
}

/**
 * Show what the opponent has done, in a toast that stays while the game moves on.
 * @param {string} text
 */
export function showNews(text) {
  showToast(text);
  isNews = true;
}

/** Hide the toast, unless it shows news. */
export function hideRefusal() {
  if (!isNews) showToast("");
}
