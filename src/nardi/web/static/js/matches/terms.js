// What is agreed besides the rules, in words.
import { t } from "../common/i18n.js";

/** @import {Control, Terms} from "../api-types.js" */

/** @param {Terms} terms */
export const dealKind = ({ friendly, rated, stake }) => (stake ? "coins" : rated ? "rated" : friendly ? "friendly" : "casual");

/** @param {Terms} terms */
export const dealName = (terms) => (terms.stake ? t("deal.stake", { count: terms.stake }) : t(`deal.${dealKind(terms)}`));

/** @param {Partial<Control> | null} clock */
export function clockName(clock) {
  if (!clock) return t("clock.none");
  const { days, delay_seconds = 0, seconds_per_point = 0 } = clock;
  return days ? t("clock.days", { count: days }) : t("clock.delay", { seconds: delay_seconds, minutes: Math.round(seconds_per_point / 6) / 10 });
}

/** @param {Terms} terms */
export const dealLine = (terms) => `${dealName(terms)} · ${clockName(terms.clock)}`;
