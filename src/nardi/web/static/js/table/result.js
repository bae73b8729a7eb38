// The card that ends a game: who won, oin, mars or koks, and how the stake was reached.
import { find, html, refill } from "../dom.js";
import { billing, seatName } from "../names.js";
import { t } from "../words.js";
import { verdict } from "./speech.js";

/** @import {Result, View} from "../messages.js" */

const STAKES = { oin: 1, mars: 2, koks: 3 };

/** @param {string} label @param {string} figure */
const row = (label, figure, kind = "") => html("tr", { class: kind }, html("th", { scope: "row" }, label), html("td", {}, figure));

/** @param {View} view @param {Result} result */
function reckoning({ seats }, { win, rungs, reduced_by, points }) {
  if (!win) return [];
  return [
    row(t("result.stake"), "1"),
    ...rungs.map(({ stake, how, side }) => row(t(`result.${how}`, { name: side ? seatName(seats, side) : "" }), String(stake))),
    row(t(`win.${win}`), `× ${STAKES[win]}`),
    reduced_by && row(t(`result.${reduced_by}`), String(points)),
    row(t("result.total"), t("match.points", { count: points }), "total"),
  ];
}

/** @param {View} view */
export function showResult(view) {
  const { outcome } = view;
  // Ending money play has no game of its own to account for.
  const result = outcome?.ending === "stopped" ? null : view.result;
  const ending = outcome?.ending === "stopped" || outcome?.ending === "left" ? outcome.ending : result?.ending;
  const score = billing(view.seats).map((side) => view.score[side]);
  refill(
    find("#reckoning"),
    result?.win && html("p", { class: "kind" }, t(`win.${result.win}`)),
    html("h2", { id: "verdict" }, verdict(view, view)),
    ending && html("p", { class: "ending" }, t(`result.${ending}`)),
    html("table", {}, ...(result ? reckoning(view, result) : []), row(t("seat.score"), score.join(" : "))),
  );
}
