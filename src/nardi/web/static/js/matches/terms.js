// What is agreed besides the rules, in words.
import { t } from "../common/i18n.js";

/** @import {TimeControl, Terms} from "../api-types.js" */

/** @param {Terms} terms */
export const termsKind = ({ friendly, rated, stake }) => (stake ? "coins" : rated ? "rated" : friendly ? "friendly" : "casual");

/** @param {Terms} terms */
export const termsName = (terms) => (terms.stake ? t("deal.stake", { count: terms.stake }) : t(`deal.${termsKind(terms)}`));

/** @param {Partial<TimeControl> | null} clock */
export function clockName(clock) {
  if (!clock) return t("clock.none");
  const { days, delay_seconds = 0, seconds_per_point = 0 } = clock;
  return days ? t("clock.days", { count: days }) : t("clock.delay", { seconds: delay_seconds, minutes: Math.round(seconds_per_point / 6) / 10 });
}

/** @param {Terms} terms */
export const termsLine = (terms) => `${termsName(terms)} · ${clockName(terms.clock)}`;
