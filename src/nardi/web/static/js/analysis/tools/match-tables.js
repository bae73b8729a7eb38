// Take points, gammon values and the match equity table.
import { requestJson } from "../../common/api.js";
import { html } from "../../common/dom.js";
import { t } from "../../common/i18n.js";
import { formatHundredths, formatPercent, formatTenths } from "../labels.js";
import { figuresTable, lengthSelect, scoreTable, sideNames, tinted } from "./score-table.js";

/** @import {CubeFiguresResponse, MatchTablesResponse, ScoreFiguresResponse} from "../../api-types.js" */
/** @import {ToolContext} from "./toolbox.js" */

const asPercent = (/** @type {number} */ chance) => formatTenths(100 * chance);

/**
 * Each table by score: the options that it needs, how to read and write its figure, and the figure's full scale.
 * @type {Record<string, [string, (cell: ScoreFiguresResponse) => number | undefined, typeof asPercent, number]>}
 */
const TABLES = {
  match_chance: ["", (cell) => cell.match_chance, asPercent, 1],
  live: ["cube", (cell) => cell.cube?.take_point?.live, asPercent, 0.5],
  dead: ["cube", (cell) => cell.cube?.take_point?.dead, asPercent, 0.5],
  mars: ["mars", (cell) => cell.cube?.gammon_value.mars, formatHundredths, 1],
  raised_mars: ["mars cube", (cell) => cell.cube?.raised_gammon_value?.mars, formatHundredths, 1],
};

/**
 * Make the table of both sides' figures as things stand.
 * @param {ToolContext} context
 * @param {MatchTablesResponse} tables
 */
function presentFigures({ spot }, { plain, with_mars }) {
  const { mars, koks } = spot.rules.options;
  /**
   * Return a row, or no rows if neither side has its figure.
   * @param {string} name
   * @param {CubeFiguresResponse[]} sides
   * @param {(side: CubeFiguresResponse) => string | null} write
   */
  const row = (name, sides, write) =>
    sides.some(write) ? [[t(`tools.table.${name}`), ...sides.map((side) => write(side) ?? "–")]] : [];
  const range = (/** @type {CubeFiguresResponse} */ { take_point }) =>
    take_point && `${asPercent(take_point.live)}–${formatPercent(take_point.dead)}`;
  const rows = [
    ...row("take_point", plain, range),
    ...(mars ? row("with_mars", with_mars, range) : []),
    ...(mars ? row("mars", plain, (side) => formatHundredths(side.gammon_value.mars)) : []),
    ...(koks ? row("koks", plain, (side) => formatHundredths(side.gammon_value.koks)) : []),
    ...(mars
      ? row("raised_mars", plain, ({ raised_gammon_value: raised }) => raised && formatHundredths(raised.mars))
      : []),
  ];
  return rows.length ? [figuresTable(["", ...sideNames(spot)], rows), html("small", {}, t("tools.tables.line"))] : [];
}

/**
 * Fetch and show the figures at this score, and one of them at every score.
 * @param {ToolContext} context
 */
export async function showMatchTables(context) {
  const { spot, select, show } = context;
  const isOn = (/** @type {string} */ option) => ![false, "off"].some((off) => spot.rules.options[option] === off);
  const names = Object.keys(TABLES).filter((name) => TABLES[name][0].split(" ").every(isOn));
  const length = lengthSelect(context);
  const table = select(
    "table",
    names.map((name) => [name, t(`tools.table.${name}`)]),
    names[0],
  );
  /** @type {MatchTablesResponse} */
  const tables = await requestJson("coach/match-tables", { query: spot.query, length: Number(length.value) });
  const [, read, write, scale] = TABLES[table.value];
  const byScore = scoreTable(spot, tables.scores, (row, column) => {
    const cell = tables.by_score[row][column];
    const value = cell ? read(cell) : undefined;
    return value === undefined ? "–" : tinted(html("span", { class: "hue-0" }, write(value)), value / scale);
  });
  show(...presentFigures(context, tables), html("p", { class: "pickers" }, table, length), ...byScore);
}
