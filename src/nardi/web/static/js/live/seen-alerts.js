// Tells the server when I have seen what this table's alerts are about, so that my other pages stop showing them.
import { alertsPath } from "../accounts/alerts.js";
import { me } from "../accounts/me.js";
import { requestJson } from "../common/api.js";
import { matchId } from "../matches/table-view.js";

/** Return the kinds of this table's alerts. */
export const alertsHere = () => me?.alerts.find(({ match }) => match === matchId)?.kinds ?? [];

/**
 * Dismiss this table's alerts, unless its tab is hidden.
 * @param {boolean} chatInView
 */
export function dismissSeenAlerts(chatInView) {
  const seen = alertsHere().filter((kind) => kind !== "chat" || chatInView);
  // After a failure they are dismissed at the next change, or the next visit.
  if (seen.length && !document.hidden) requestJson(alertsPath(matchId, seen), undefined, "DELETE").catch(() => {});
}
