// Shows the clocks. The server keeps the time; between its updates these only count down.
import { find, findAll, html, showText, updateChildren } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { playSound } from "../common/sounds.js";

/** @import {ClockResponse, TableViewResponse} from "../api-types.js" */
/** @import {Side} from "../board/position.js" */

const TICK = 200;
const LOW_TIME = 20_000;

/**
 * Return a length of time in its two largest units: "2 d" and "23 h", or "2 h" and "59 min", or "1:05" alone.
 * @param {number} milliseconds
 */
function formatDuration(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  const [days, hours, minutes] = [86_400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  if (days) return [t("clock.days_left", { days }), t("clock.hours_left", { hours: hours % 24 })];
  if (hours > 1) return [t("clock.hours_left", { hours }), t("clock.minutes_left", { minutes: minutes % 60 })];
  return [`${minutes}:${String(seconds % 60).padStart(2, "0")}`];
}

export class Clocks {
  #timer = 0;
  #warned = false;
  /** @type {{view: TableViewResponse, clock: ClockResponse | null, since: number} | null} */
  #latest = null;

  /**
   * Take the server's latest reading of the clocks.
   * @param {TableViewResponse} view
   * @param {ClockResponse | null} clock as of now
   */
  set(view, clock) {
    // Unlike `performance.now`, this goes on while a phone sleeps.
    this.#latest = { view, clock, since: Date.now() };
    clearInterval(this.#timer);
    if (clock) this.#timer = setInterval(() => this.show(), TICK);
  }

  show() {
    if (!this.#latest) return;
    const { view, clock, since } = this.#latest;
    const elapsed = Date.now() - since;
    const left = (clock?.left_ms ?? 0) - elapsed;
    showText(
      find("#pause"),
      clock && !clock.running
        ? t(view.length ? "clock.next_game" : "clock.stop", { time: formatDuration(left).join(" ") })
        : "",
    );
    for (const seat of findAll(".seat[data-side]")) {
      const [node, side] = [find(".clock", seat), /** @type {Side} */ (seat.dataset.side)];
      const running = clock?.running === side;
      node.hidden = !clock || (!running && Boolean(view.terms.clock?.days));
      if (!clock) continue;
      // Before a side has come, and with days for a turn, there is no reserve behind the delay.
      const delay = running && clock.left_ms > clock.delay_ms ? Math.max(0, clock.delay_ms - elapsed) : 0;
      // A phone's seat has room for one small figure, and beside hours a delay of seconds is the one to drop.
      const [large, small = delay > 0 && `+${Math.ceil(delay / 1000)}`] = formatDuration(
        running ? left - delay : clock.reserve_ms[side],
      );
      updateChildren(node, html("span", {}, large), small && " ", small && html("small", {}, small));
      node.classList.toggle("running", running);
      node.classList.toggle("short", running && left < LOW_TIME);
    }
    const lowOnTime = Boolean(clock?.running && view.mine.includes(clock.running) && left < LOW_TIME);
    if (lowOnTime && !this.#warned) playSound("offer");
    this.#warned = lowOnTime;
  }
}
