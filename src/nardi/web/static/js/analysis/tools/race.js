// The counts of a race, and the cube actions that they give, beside the engine's.
import { requestJson } from "../../common/api.js";
import { html } from "../../common/dom.js";
import { t } from "../../common/i18n.js";
import { formatHundredths, formatPercent } from "../labels.js";
import { figuresTable, sideNames } from "./score-table.js";

/** @import {RaceResponse, SideCountsResponse} from "../../api-types.js" */
/** @import {ToolContext} from "./toolbox.js" */

/** @type {Record<string, (side: SideCountsResponse) => string>} */
const COUNTS = {
  pips: ({ pips }) => String(pips),
  effective: ({ effective, is_exact }) => `${is_exact ? "" : "≈ "}${formatHundredths(effective)}`,
  wastage: ({ effective, pips, is_exact }) => `${is_exact ? "" : "≈ "}${formatHundredths(effective - pips)}`,
  keith: ({ keith }) => String(keith),
  isight: ({ isight }) => String(isight),
};

/**
 * Fetch and show the counts.
 * @param {ToolContext} context
 */
export async function showRace({ spot, show }) {
  /** @type {RaceResponse} */
  const { counts } = await requestJson("coach/race", { query: spot.query });
  if (!counts) return show(html("p", {}, t("tools.no_race")));
  const { sides, keith, isight, engine } = counts;
  const names = sideNames(spot);
  const answers = [keith, isight, engine];
  const actions = /** @type {const} */ (["double", "redouble", "take"]).map((action) => [
    t(`tools.race.${action}`),
    ...answers.map((answer) =>
      html(
        "span",
        { class: answer[action] === engine[action] ? "" : "wrong" },
        t(answer[action] ? "tools.yes" : "tools.no"),
      ),
    ),
  ]);
  show(
    figuresTable(
      ["", ...names],
      Object.entries(COUNTS).map(([name, write]) => [t(`tools.race.${name}`), ...sides.map(write)]),
    ),
    figuresTable(
      ["", t("tools.race.keith"), t("tools.race.isight"), t("seat.computer")],
      [...actions, [t("review.win"), ...answers.map(({ win }) => (win === null ? "–" : formatPercent(win)))]],
    ),
    html("small", {}, t("tools.race.line", { mover: names[0] })),
  );
}
