// The card that ends a game: who won, oin, mars or koks, and how the stake was reached.
import { find, html, updateChildren } from "../common/dom.js";
import { formatSigned } from "../common/format.js";
import { t } from "../common/i18n.js";
import { shortName, sideOrder, soloSide } from "../common/labels.js";
import { describeWinner } from "../matches/descriptions.js";

/** @import {GameResultResponse, TableViewResponse} from "../api-types.js" */

const MULTIPLIERS = { oin: 1, mars: 2, koks: 3 };

/**
 * Make a row of the result's table.
 * @param {string} label
 * @param {string} figure
 */
const row = (label, figure, kind = "") =>
  html("tr", { class: kind }, html("th", { scope: "row" }, label), html("td", {}, figure));

/**
 * Make the rows that show how the points were reached.
 * @param {TableViewResponse} view
 * @param {GameResultResponse} result
 */
function pointsRows(view, { win, rungs, reduced_by, points }) {
  if (!win) return [];
  return [
    row(t("result.stake"), "1"),
    ...rungs.map(({ stake, how, side }) =>
      row(t(`result.${how}`, { name: side ? shortName(view, side) : "" }), String(stake)),
    ),
    row(t(`win.${win}`), `× ${MULTIPLIERS[win]}`),
    reduced_by && row(t(`result.${reduced_by}`), String(points)),
    row(t("result.total"), t("match.points", { count: points }), "total"),
  ];
}

/**
 * Return how the game or the match ended, in words.
 * @param {TableViewResponse} view
 */
function describeEnding(view) {
  const { left, timed_out, outcome, result } = view;
  if (timed_out) return t("clock.timed_out", { name: shortName(view, timed_out) });
  if (left) return left === soloSide(view) ? t("result.you_left") : t("result.left", { name: shortName(view, left) });
  if (outcome?.ending === "stopped") return t("result.stopped");
  return result && t(`result.${result.ending}`);
}

/**
 * Make the rows for the coins and rating that I won or lost.
 * @param {TableViewResponse} view
 */
function coinsAndRatingRows(view) {
  const { result, terms } = view;
  const me = soloSide(view);
  const coins = me && result?.winner && terms.stake * result.points * (result.winner === me ? 1 : -1);
  const change = me && view.rating_changes?.[me];
  return [
    coins ? row(t("coins.title"), formatSigned(coins)) : null,
    change ? row(t(terms.listed ? "rating.title" : "rating.private"), formatSigned(change)) : null,
  ];
}

/**
 * Fill in the result card.
 * @param {TableViewResponse} view
 */
export function showResult(view) {
  const { outcome, result } = view;
  const how = describeEnding(view);
  const score = sideOrder(view).map((side) => view.score[side]);
  updateChildren(
    find("#reckoning"),
    result?.win && html("p", { class: "kind" }, t(`win.${result.win}`)),
    html("h2", { id: "verdict" }, describeWinner(view, view)),
    how && html("p", { class: "ending" }, how),
    outcome?.ending !== "void" &&
      html(
        "table",
        {},
        ...(result ? pointsRows(view, result) : []),
        row(t("seat.score"), score.join(" : ")),
        ...coinsAndRatingRows(view),
      ),
  );
}
