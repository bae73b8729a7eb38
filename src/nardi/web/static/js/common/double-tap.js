// Makes a double tap or a double click count once, on every page. Otherwise the second tap would press whatever the
// first had put under the finger: another button, the next row of a list, or a control of the next page.
import { loadForTab, saveForTab } from "./storage.js";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {string} group What it may be repeated on, or "" if nothing.
 * @property {number} until Another tap on the same spot before this time, since the epoch, is its second half.
 */

// In milliseconds. The first is the usual limit for a double click, and the second the time needed to see a change.
const DOUBLE_TAP_TIME = 500;
const REACTION_TIME = 250;
// In pixels. A finger does not land twice on the same one.
const SAME_SPOT = 30;
const STEPPING = ["undo", "back", "forward", "next_error"].map((action) => `[data-action="${action}"]`);
const REPEATABLE = ["[data-repeatable]", "input", "select", "textarea", "label", ...STEPPING].join();

/** @type {Tap | null} */
let lastTap = loadForTab("tap");
let ignoring = false;
/**
 * The latest press of a control, by pointer or key. Its event says whether its handlers are still running.
 * @type {{event: Event, control: Element | null, tap: Tap | null} | null}
 */
let press = null;
/**
 * The controls whose requests have not been answered.
 * @type {Set<Element | null>}
 */
const waiting = new Set();

/**
 * Return the name that is shared by the elements on which a tap on this one may be repeated, or "".
 * @param {EventTarget | null} target
 */
function repeatGroup(target) {
  const node = target instanceof Element ? target.closest(REPEATABLE) : null;
  return node ? (node.getAttribute("data-repeatable") ?? node.getAttribute("data-action") ?? "field") : "";
}

/**
 * Keep an event from the page's scripts, and from the browser's default action.
 * @param {Event} event
 */
function discard(event) {
  event.stopImmediatePropagation();
  event.preventDefault();
}

/**
 * Note a first tap, or start to ignore a second one.
 * @param {PointerEvent} event
 */
function pointerDown(event) {
  const { clientX: x, clientY: y, target } = event;
  const [time, group] = [performance.timeOrigin + event.timeStamp, repeatGroup(target)];
  const isSecond = lastTap && time < lastTap.until && Math.hypot(x - lastTap.x, y - lastTap.y) <= SAME_SPOT;
  ignoring = Boolean(isSecond) && !(group && group === lastTap?.group);
  // The default action stays, so that the finger can still scroll, and a double click selects a word.
  if (ignoring) return event.stopImmediatePropagation();
  lastTap = { x, y, group, until: time + DOUBLE_TAP_TIME };
  press = { event, control: null, tap: lastTap };
}

/**
 * Discard a click that ends a second tap, or that is on a control which waits for the server.
 * @param {MouseEvent} event
 */
function click(event) {
  const byPointer = event.detail > 0;
  const control = event.target instanceof Element && !repeatGroup(event.target) ? event.target.closest("button") : null;
  if ((byPointer && ignoring) || (control && waiting.has(control))) return discard(event);
  if (event.isTrusted) press = { event, control, tap: byPointer ? lastTap : null };
}

/**
 * Ignore further presses of the control that is being pressed, until the returned function is called. Call this when
 * a request is sent. It does nothing unless a press is being handled.
 * @returns {() => void} to be called once the request has been answered
 */
export function holdPressedControl() {
  if (!press || press.event.eventPhase === Event.NONE) return () => {};
  const { control, tap } = press;
  waiting.add(control);
  return () => {
    waiting.delete(control);
    // A slow answer changes what is under the finger just as an impatient second tap comes.
    if (tap) tap.until = Math.max(tap.until, performance.timeOrigin + performance.now() + REACTION_TIME);
  };
}

const FIRST = { capture: true };
addEventListener("pointerdown", pointerDown, FIRST);
addEventListener("click", click, FIRST);
// A form is submitted after its button's click has been handled.
addEventListener("submit", (event) => press?.control === event.submitter && Object.assign(press, { event }), FIRST);
// A touch that scrolls is no tap.
addEventListener("pointercancel", () => (lastTap = null), FIRST);
addEventListener("pagehide", () => saveForTab("tap", lastTap));
