// What the tools share: a table with a cell for every score of a match, and plain tables of figures.
import { otherSide } from "../../board/position.js";
import { html } from "../../common/dom.js";
import { t } from "../../common/i18n.js";

/** @import {AwayResponse, SituationResponse} from "../../api-types.js" */
/** @import {Child} from "../../common/dom.js" */
/** @import {ToolContext} from "./toolbox.js" */

const LENGTHS = [3, 5, 7, 9, 11, 13, 15, 25];
const USUAL_LENGTH = 7;

/**
 * Make the choice of a match length. At first it is the shortest that holds the position's own score.
 * @param {ToolContext} context
 */
export function lengthSelect({ spot: { length, score }, select }) {
  const needed = length ? length - Math.min(score.white, score.black) : USUAL_LENGTH;
  const usual = LENGTHS.find((each) => each >= Math.max(needed, 5)) ?? LENGTHS.at(-1);
  return select(
    "length",
    LENGTHS.map((count) => [String(count), t("match.length", { count })]),
    String(usual),
  );
}

/**
 * Return the side on roll and its opponent, by name.
 * @param {SituationResponse} spot
 */
export const sideNames = ({ turn }) => [turn, otherSide(turn)].map((side) => t(`side.${side}`));

/**
 * Make a table from its headings, and rows that each begin with one.
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export const figuresTable = (headings, rows) =>
  html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headings.map((text) => html(text ? "th" : "td", {}, text)))),
    html(
      "tbody",
      {},
      ...rows.map(([name, ...cells]) =>
        html("tr", {}, html("th", {}, name), ...cells.map((each) => html("td", {}, each))),
      ),
    ),
  );

/**
 * Make a table of every score, with the side on roll down its left, and say how to read it.
 * @param {SituationResponse} spot whose own score is marked
 * @param {AwayResponse[]} scores
 * @param {(row: number, column: number) => Child} cell
 */
export function scoreTable(spot, scores, cell) {
  const labels = scores.map(({ points, crawford }) => (crawford ? t("tools.crawford") : String(points)));
  const table = figuresTable(
    ["", ...labels],
    labels.map((label, row) => [label, ...labels.map((_, column) => cell(row, column))]),
  );
  const needs = [spot.turn, otherSide(spot.turn)].map((side) => (spot.length ?? 0) - spot.score[side]);
  const hasCrawford = scores[0].crawford;
  const [row, column] = needs.map((points) =>
    scores.findIndex(
      (each) =>
        each.points === points &&
        each.crawford === (hasCrawford && spot.crawford && points === 1 && needs[0] !== needs[1]),
    ),
  );
  if (row >= 0 && column >= 0) table.rows[row + 1].cells[column + 1].ariaCurrent = "true";
  const [mover, opponent] = sideNames(spot);
  const axes = [t("tools.axes", { mover, opponent }), hasCrawford ? t("tools.crawford.line") : ""].join(" ");
  return [
    html("div", { class: "scores", tabindex: 0, role: "group", "aria-label": axes }, table),
    html("small", {}, axes),
  ];
}

/**
 * Tint an element by a share from 0 to 1.
 * @template {HTMLElement} T
 * @param {T} node
 * @param {number} share
 */
export function tinted(node, share) {
  node.style.setProperty("--heat", `${Math.round(45 * Math.min(share, 1))}%`);
  return node;
}
