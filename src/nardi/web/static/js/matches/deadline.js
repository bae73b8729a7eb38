// Says when a player's time runs out.
import { formatDateTime, formatTime } from "../common/format.js";
import { t } from "../common/i18n.js";

/**
 * Describe a deadline: by its time alone if it is today, and otherwise with its date.
 * @param {string} due an ISO timestamp
 */
export function deadlineText(due) {
  const today = new Date(due).toDateString() === new Date().toDateString();
  return t("alert.due", { when: today ? formatTime(due) : formatDateTime(due) });
}
