// The move list. Pointing at a play draws it on the board.
import { find, html } from "../common/dom.js";
import { rollDigits, seatName } from "../common/labels.js";
import { describeEntry, describeEvent } from "./descriptions.js";
import { arrowFrame } from "./frames.js";

/** @import {LogEntryResponse} from "../api-types.js" */
/** @import {Match} from "../common/types.js" */
/** @import {Frame} from "./frames.js" */

const UNLISTED = ["rolled", "opening_rolled", "match_ended"];
const HEADINGS = ["match_started", "game_started", "game_ended"];

/**
 * Return whether an entry has a row in the move list.
 * @param {LogEntryResponse} entry
 */
export const isListed = (entry) => !UNLISTED.includes(entry.kind);

/**
 * Call `point` while a mouse or the keyboard rests on a button, and `leave` after.
 * @param {HTMLElement} button
 * @param {() => void} point
 * @param {() => void} leave
 */
export function watchPointing(button, point, leave) {
  // A list that scrolls under a resting mouse has not been pointed at, so this waits for a movement.
  button.addEventListener("pointermove", (event) => event.pointerType === "mouse" && point());
  button.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && leave());
  button.addEventListener("focus", () => button.matches(":focus-visible") && point());
  button.addEventListener("blur", leave);
}

export class MoveList {
  #list = find("#log");
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {LogEntryResponse | null} */
  #previous = null;
  #preview;
  #choose;

  /**
   * Create an empty move list.
   * @param {(frame: Frame | null) => void} preview
   * @param {(entry: LogEntryResponse) => void} [choose] what a click does, if not to preview
   */
  constructor(preview, choose) {
    this.#preview = preview;
    this.#choose = choose;
    // When hints take some of the list's room, it is the oldest plays that go out of sight.
    let height = this.#list.clientHeight;
    new ResizeObserver(() => {
      this.#list.scrollTop += Math.max(0, height - this.#list.clientHeight);
      height = this.#list.clientHeight;
    }).observe(this.#list);
  }

  clear() {
    this.#list.replaceChildren();
    this.#rows.clear();
  }

  /**
   * Add the row for an entry, if it is of a kind that is listed.
   * @param {Match} match
   * @param {LogEntryResponse} entry the next of the match, listed or not
   */
  add(match, entry) {
    const before = this.#previous;
    this.#previous = entry;
    if (entry.returns_to !== null) {
      for (const [sequence, row] of this.#rows) if (sequence > entry.returns_to) row.classList.add("withdrawn");
    }
    if (!isListed(entry)) return;
    const { side, kind, dice } = entry;
    const isPlay = kind === "played";
    const row = html(
      isPlay || this.#choose ? "button" : "div",
      { class: `entry ${isPlay ? "play" : HEADINGS.includes(kind) ? "chapter" : "aside"}` },
      side && html("span", { class: `token ${side}`, role: "img", "aria-label": seatName(match, side) }),
      isPlay && html("span", { class: "roll" }, rollDigits(dice)),
      html("span", {}, describeEvent(match, entry)),
    );
    if (isPlay && side && before) {
      const frame = arrowFrame(before, side, dice, entry.steps, describeEntry(match, entry));
      watchPointing(
        row,
        () => this.#preview(frame),
        () => this.#preview(null),
      );
      row.addEventListener("click", () => this.#preview(frame));
    }
    row.addEventListener("click", () => this.#choose?.(entry));
    this.#rows.set(entry.sequence, row);
    this.#list.append(html("li", {}, row));
  }

  scrollToEnd() {
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /**
   * Mark an entry's row as current, and scroll to it.
   * @param {LogEntryResponse} entry
   */
  select(entry) {
    for (const [sequence, row] of this.#rows) row.toggleAttribute("aria-current", sequence === entry.sequence);
    const row = this.#rows.get(entry.sequence);
    row?.setAttribute("aria-current", "step");
    row?.scrollIntoView({ block: "nearest" });
  }
}
