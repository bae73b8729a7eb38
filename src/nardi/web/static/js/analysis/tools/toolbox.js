// The cube and race tools, folded away until they are asked for. Nothing is fetched while they are.
import { errorMessage } from "../../common/api.js";
import { find, html, setChildren } from "../../common/dom.js";
import { t } from "../../common/i18n.js";
import { showMatchTables } from "./match-tables.js";
import { showRace } from "./race.js";
import { showScoreGrid } from "./score-grid.js";
import { showTwoPlays } from "./two-plays.js";

/** @import {SituationResponse, VerdictResponse} from "../../api-types.js" */
/** @import {Child} from "../../common/dom.js" */
/** @import {Pointer} from "../reasons.js" */
/**
 * @typedef {object} ToolContext What a tool is given.
 * @property {SituationResponse} spot
 * @property {VerdictResponse | null} verdict
 * @property {Pointer} pointer
 * @property {() => boolean} isCurrent Whether the page still wants what the tool was asked for.
 * @property {(...children: Child[]) => void} show Does nothing once the page has moved on.
 * @property {(name: string, options: [string, string][], usual: string) => HTMLSelectElement} select
 *   Makes a choice that is remembered, and that runs the tool again when it is changed.
 */

/** @type {Record<string, (context: ToolContext) => Promise<unknown>>} */
const TOOLS = { scores: showScoreGrid, tables: showMatchTables, race: showRace, plays: showTwoPlays };
// How long stepping through a review must pause before the engine is asked.
const DELAY = 200;

export class Toolbox {
  #node = /** @type {HTMLDetailsElement} */ (find("#toolbox"));
  #panel = find("#tool");
  #pointer;
  /** @type {{spot: SituationResponse, verdict: VerdictResponse | null} | null} */
  #subject = null;
  /** @type {Map<string, string>} */
  #chosen = new Map();
  #latest = 0;
  #timer = 0;

  /**
   * Take charge of the page's `#toolbox`.
   * @param {Pointer} pointer
   */
  constructor(pointer) {
    this.#pointer = pointer;
    this.#node.addEventListener("toggle", () => this.#restart(0, true));
    this.#node.addEventListener("change", () => this.#restart(0));
  }

  /**
   * Turn the tools to another decision, or hide them if there is none.
   * @param {SituationResponse | null} spot
   * @param {VerdictResponse | null} verdict
   */
  show(spot, verdict) {
    this.#subject = spot && { spot, verdict };
    this.#node.hidden = !spot;
    for (const name of ["first", "second"]) this.#chosen.delete(name);
    this.#restart(DELAY);
  }

  /**
   * Abandon the tool that is running, and run the chosen one after a delay.
   * @param {number} delay
   * @param {boolean} [reveal] whether to scroll to it
   */
  #restart(delay, reveal = false) {
    clearTimeout(this.#timer);
    this.#latest += 1;
    // What is still shown is of the last decision, and must not be drawn on this one's board.
    this.#panel.inert = delay > 0;
    this.#panel.ariaBusy = "true";
    if (this.#node.open) this.#timer = setTimeout(() => this.#run(reveal), delay);
    else setChildren(this.#panel);
  }

  /**
   * Run the chosen tool.
   * @param {boolean} reveal
   */
  async #run(reveal) {
    if (!this.#subject) return;
    const number = this.#latest;
    const tool = /** @type {HTMLInputElement} */ (find("[name=toolbox]:checked", this.#node)).value;
    const isCurrent = () => number === this.#latest;
    /** @type {ToolContext["show"]} */
    const show = (...children) => {
      if (!isCurrent()) return;
      const focused = this.#panel.contains(document.activeElement) && document.activeElement?.getAttribute("name");
      setChildren(this.#panel, ...children);
      this.#panel.inert = false;
      if (reveal) this.#node.scrollIntoView({ block: "nearest" });
      if (focused) /** @type {HTMLElement | null} */ (this.#panel.querySelector(`[name="${focused}"]`))?.focus();
    };
    try {
      await TOOLS[tool]({ ...this.#subject, pointer: this.#pointer, isCurrent, show, select: this.#select.bind(this) });
    } catch (failure) {
      show(html("p", { role: "alert" }, errorMessage(failure)));
    }
    if (isCurrent()) this.#panel.ariaBusy = "false";
  }

  /** @type {ToolContext["select"]} */
  #select(name, options, usual) {
    const attributes = { name, "aria-label": t(`tools.choose.${name}`) };
    const select = html("select", attributes, ...options.map(([value, text]) => new Option(text, value)));
    select.value = this.#chosen.get(name) ?? usual;
    select.value ||= usual;
    select.addEventListener("change", () => this.#chosen.set(name, select.value));
    return select;
  }
}
