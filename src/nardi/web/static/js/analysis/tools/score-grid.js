// The cube action, or the best play, at every score of a match.
import { requestJson } from "../../common/api.js";
import { html, setChildren } from "../../common/dom.js";
import { t } from "../../common/i18n.js";
import { playName } from "../../common/labels.js";
import { formatUnsigned } from "../labels.js";
import { boardLink } from "../link.js";
import { pointing } from "../reasons.js";
import { lengthSelect, scoreTable, tinted } from "./score-table.js";

/** @import {BestAtScoreResponse, ScoreRowResponse} from "../../api-types.js" */
/** @import {ToolContext} from "./toolbox.js" */

const ACTIONS = ["no_double", "double_take", "double_pass", "too_good"];
const HUES = 6;
// The margin at which a cell has its full colour.
const CLEAR_MARGIN = 0.08;

/**
 * Fetch the grid row by row, and show each as it comes.
 * @param {ToolContext} context
 */
export async function showScoreGrid(context) {
  const { spot, pointer, show } = context;
  const [picker, legend] = [lengthSelect(context), html("ul", { class: "legend" })];
  const fetchRow = (/** @type {number} */ row) =>
    /** @type {Promise<ScoreRowResponse>} */ (
      requestJson("coach/score-row", { query: spot.query, length: Number(picker.value), row })
    );
  /** @type {Map<string, {mark: string, hue: string}>} */
  const keys = new Map();

  /**
   * Make a cell, which leads to that score on the analysis board, and add its choice to the legend.
   * @param {BestAtScoreResponse} best
   */
  function cellOf({ query, action, steps, notation, margin }) {
    const name = action ? t(`tools.${action}`) : playName(notation);
    const key = keys.get(name) ?? {
      mark: action ? t(`tools.${action}.mark`) : String.fromCharCode("A".charCodeAt(0) + keys.size),
      hue: `hue-${action ? ACTIONS.indexOf(action) : keys.size % HUES}`,
    };
    if (!keys.has(name)) legend.append(html("li", {}, tinted(html("b", { class: key.hue }, key.mark), 1), name));
    keys.set(name, key);
    const link = html(
      "a",
      { class: key.hue, href: boardLink({ query, turn: spot.turn }), title: name },
      html("b", {}, key.mark),
      html("small", {}, formatUnsigned(margin)),
    );
    return pointing(tinted(link, 0.3 + margin / CLEAR_MARGIN), { arrows: steps }, pointer);
  }

  const first = await fetchRow(0);
  const slots = first.scores.map(() => first.scores.map(() => html("div")));
  const table = scoreTable(spot, first.scores, (row, column) => slots[row][column]);
  show(picker, ...table, legend, html("small", {}, t("tools.margin")));
  for (const [row, places] of slots.entries()) {
    if (!context.isCurrent()) return;
    const { cells } = row ? await fetchRow(row) : first;
    for (const [column, best] of cells.entries()) setChildren(places[column], best ? cellOf(best) : "–");
  }
  if (!keys.size) show(html("p", {}, t("tools.nothing_to_decide")));
}
