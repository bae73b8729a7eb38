// A season's title and points, in a line and in the form that sets them.
import { numberFormatter } from "../common/format.js";
import { t } from "../common/i18n.js";

/** @import {SeasonSummaryResponse} from "../api-types.js" */

export const formatPoints = numberFormatter({ maximumFractionDigits: 2 });

/**
 * Return what a win, a bye and a loss are worth.
 * @param {SeasonSummaryResponse} season
 */
export const scoringLine = ({ win, bye, loss }) =>
  t("season.scoring", { win: formatPoints(win), bye: formatPoints(bye), loss: formatPoints(loss) });

/**
 * Return the request that the form's values make.
 * @param {Record<string, string>} values
 */
export const seasonRequest = ({ title, win, bye, loss }) => ({
  title,
  win: Number(win),
  bye: Number(bye),
  loss: Number(loss),
});
