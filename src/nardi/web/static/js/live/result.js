// The card that ends a game: who won, oin, mars or koks, and how the stake was reached.
import { find, html, refill } from "../common/dom.js";
import { signed } from "../common/format.js";
import { billing, shortName, soloSide } from "../common/labels.js";
import { t } from "../common/i18n.js";
import { verdict } from "../matches/descriptions.js";

/** @import {Result, View} from "../api-types.js" */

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

/** How the game or the match ended, in words. @param {View} view */
function ending(view) {
  const { left, timed_out, outcome, result } = view;
  if (timed_out) return t("clock.timed_out", { name: shortName(view, timed_out) });
  if (left) return left === soloSide(view) ? t("result.you_left") : t("result.left", { name: shortName(view, left) });
  if (outcome?.ending === "stopped") return t("result.stopped");
  return result && t(`result.${result.ending}`);
}

/** What it has cost or brought me. @param {View} view */
function settlement(view) {
  const { result, terms } = view;
  const me = soloSide(view);
  const coins = me && result?.winner && terms.stake * result.points * (result.winner === me ? 1 : -1);
  const change = me && view.rating_changes?.[me];
  return [coins ? row(t("coins.title"), signed(coins)) : null, change ? row(t("rating.title"), signed(change)) : null];
}

/** @param {View} view */
export function showResult(view) {
  const { outcome, result } = view;
  const how = ending(view);
  const score = billing(view).map((side) => view.score[side]);
  refill(
    find("#reckoning"),
    result?.win && html("p", { class: "kind" }, t(`win.${result.win}`)),
    html("h2", { id: "verdict" }, verdict(view, view)),
    how && html("p", { class: "ending" }, how),
    outcome?.ending !== "void" && html("table", {}, ...(result ? reckoning(view, result) : []), row(t("seat.score"), score.join(" : ")), ...settlement(view)),
  );
}
