// The card that ends a game: who won, oin, mars or koks, and how the stake was reached.
import { find, html, refill } from "../dom.js";
import { signed } from "../figures.js";
import { billing, shortName, soloSide } from "../names.js";
import { t } from "../words.js";
import { verdict } from "./speech.js";

/** @import {Result, View} from "../messages.js" */

const STAKES = { oin: 1, mars: 2, koks: 3 };

/** @param {string} label @param {string} figure */
const row = (label, figure, kind = "") => html("tr", { class: kind }, html("th", { scope: "row" }, label), html("td", {}, figure));

/** @param {View} view @param {Result} result */
function reckoning(view, { win, rungs, reduced_by, points }) {
  if (!win) return [];
  return [
    row(t("result.stake"), "1"),
    ...rungs.map(({ stake, how, side }) => row(t(`result.${how}`, { name: side ? shortName(view, side) : "" }), String(stake))),
    row(t(`win.${win}`), `× ${STAKES[win]}`),
    reduced_by && row(t(`result.${reduced_by}`), String(points)),
    row(t("result.total"), t("match.points", { count: points }), "total"),
  ];
}

/** Between games of money play the outcome does not say who left. @param {View} view */
function iLeft(view) {
  const winner = view.length ? view.outcome?.winner : view.result?.ending === "left" && view.result.winner;
  return Boolean(winner && soloSide(view) && winner !== soloSide(view));
}

/** What it has cost or brought me. @param {View} view @param {Result | null} result */
function settlement(view, result) {
  const me = soloSide(view);
  const coins = me && result?.winner && view.terms.stake * result.points * (result.winner === me ? 1 : -1);
  const change = me && view.rating_changes?.[me];
  return [coins ? row(t("coins.title"), signed(coins)) : null, change ? row(t("rating.title"), signed(change)) : null];
}

/** @param {View} view */
export function showResult(view) {
  const { outcome } = view;
  // Ending money play has no game of its own to account for.
  const result = outcome?.ending === "stopped" ? null : view.result;
  const ending = outcome?.ending === "stopped" || outcome?.ending === "left" ? outcome.ending : view.timed_out ? "left" : result?.ending;
  const late = view.timed_out && t("clock.timed_out", { name: shortName(view, view.timed_out) });
  const score = billing(view).map((side) => view.score[side]);
  refill(
    find("#reckoning"),
    result?.win && html("p", { class: "kind" }, t(`win.${result.win}`)),
    html("h2", { id: "verdict" }, verdict(view, view)),
    ending && html("p", { class: "ending" }, late || t(ending === "left" && iLeft(view) ? "result.you_left" : `result.${ending}`)),
    html("table", {}, ...(result ? reckoning(view, result) : []), row(t("seat.score"), score.join(" : ")), ...settlement(view, result)),
  );
}
