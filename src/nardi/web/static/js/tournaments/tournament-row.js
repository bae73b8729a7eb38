import { html, icon } from "../common/dom.js";
import { date } from "../common/format.js";
import { t } from "../common/i18n.js";

/** @import {Heading} from "./shapes.js" */

/** @param {Heading} tournament */
export const tournamentLine = ({ game, system, club_night, entered }) =>
  [t(`game.${game}`), t(`cup.system.${system}`), t(club_night ? "cup.venue.club" : "cup.venue.online"), t("cup.entered", { count: entered })].join(" · ");

/** @param {Heading} tournament */
export function tournamentRow(tournament) {
  const { id, title, status, updated } = tournament;
  const about = html(
    "div",
    {},
    html("h3", {}, html("bdi", {}, title), html("span", { class: `tag ${status}` }, t(`cup.status.${status}`))),
    html("p", {}, `${tournamentLine(tournament)} · ${date(updated)}`),
  );
  return html("li", {}, html("a", { class: "item", href: `/tournaments/${id}` }, html("span", { class: "seal" }, icon("trophy")), about));
}
