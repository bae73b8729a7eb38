// The unfinished tournaments, any of which an organiser can cancel.
import { requestJson } from "../common/api.js";
import { showError } from "../common/arena-page.js";
import { makeButton } from "../common/dialogs.js";
import { find, html, setChildren } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { confirmChange } from "../members/confirmation.js";
import { tournamentLine } from "../tournaments/tournament-row.js";

/** @import {TournamentListResponse, TournamentSummaryResponse} from "../api-types.js" */

/**
 * Make a tournament's row.
 * @param {TournamentSummaryResponse} tournament
 */
function row(tournament) {
  const { id, title } = tournament;
  const cancel = () => requestJson(`admin/tournaments/${id}/cancel`, {}).then(load);
  const ask = () => confirmChange(t("cup.cancel"), `${title}. ${t("cup.cancel.line")}`, cancel);
  const heading = html("h2", {}, html("a", { href: `/tournaments/${id}` }, html("bdi", {}, title)));
  const about = html("div", {}, heading, html("p", {}, tournamentLine(tournament)));
  return html("li", { class: "item" }, about, makeButton(t("cup.cancel"), ask, "danger"));
}

async function load() {
  /** @type {TournamentListResponse} */
  const { tournaments } = await requestJson("admin/tournaments");
  setChildren(find("#cups"), ...tournaments.map(row));
  find("#none").hidden = tournaments.length > 0;
}

load().catch(showError);
