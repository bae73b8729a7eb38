// The clocks' faces. The server keeps the time; between its updates these only count down.
import { find, findAll, html, refill, tell } from "../dom.js";
import { sound } from "../sounds.js";
import { t } from "../words.js";

/** @import {Side} from "../board/position.js" */
/** @import {Clock, View} from "../messages.js" */

const TICK = 200;
const SHORT = 20_000;

/** @param {number} milliseconds */
function face(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  const [days, hours, minutes] = [86_400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  // One unit is all that a phone's seat has room for.
  if (days > 1) return t("clock.days_left", { days });
  if (hours > 1) return t("clock.hours_left", { hours });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Clocks {
  #timer = 0;
  #warned = false;
  /** @type {{view: View, clock: Clock | null, since: number} | null} */
  #heard = null;

  /** @param {View} view @param {Clock | null} clock as of now */
  set(view, clock) {
    // Unlike `performance.now`, this goes on while a phone sleeps.
    this.#heard = { view, clock, since: Date.now() };
    clearInterval(this.#timer);
    if (clock) this.#timer = setInterval(() => this.show(), TICK);
  }

  show() {
    if (!this.#heard) return;
    const { view, clock, since } = this.#heard;
    const elapsed = Date.now() - since;
    const left = (clock?.left_ms ?? 0) - elapsed;
    tell(find("#pause"), clock && !clock.running ? t(view.length ? "clock.next_game" : "clock.stop", { time: face(left) }) : "");
    for (const seat of findAll(".seat[data-side]")) {
      const [node, side] = [find(".clock", seat), /** @type {Side} */ (seat.dataset.side)];
      const running = clock?.running === side;
      node.hidden = !clock || (!running && Boolean(view.terms.clock?.days));
      if (!clock) continue;
      // Before a side has come, and with days for a turn, there is no reserve behind the delay.
      const delay = running && clock.left_ms > clock.delay_ms ? Math.max(0, clock.delay_ms - elapsed) : 0;
      refill(node, html("span", {}, face(running ? left - delay : clock.reserve_ms[side])), delay > 0 && html("small", {}, `+${Math.ceil(delay / 1000)}`));
      node.classList.toggle("running", running);
      node.classList.toggle("short", running && left < SHORT);
    }
    const hurry = Boolean(clock?.running && view.mine.includes(clock.running) && left < SHORT);
    if (hurry && !this.#warned) sound("offer");
    this.#warned = hurry;
  }
}
