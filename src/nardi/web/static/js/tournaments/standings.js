// Draws a tournament's entrants and standings.
import { html } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { personLink } from "../common/person-link.js";
import { entrantOf, iconButton } from "./brackets.js";

/** @import {EntrantResponse, TournamentResponse} from "../api-types.js" */

/**
 * Return whether an entrant has a result that was played or entered.
 * @param {TournamentResponse} tournament
 * @param {number} number
 */
export const hasPlayed = ({ pairings }, number) =>
  pairings.some(
    ({ first, second, result }) => [first, second].includes(number) && (result?.score || result?.how === "entered"),
  );

/**
 * Make a tag.
 * @param {string} text
 */
export const tag = (text) => html("span", { class: "tag" }, text);

/**
 * Make the table of entrants; after the draw, of standings.
 * @param {TournamentResponse} tournament
 * @param {boolean} directing
 * @param {string | undefined} me
 */
export function standingsRows(tournament, directing, me) {
  const { entrants, standings, status, consolation_winner } = tournament;
  // After the end, only one who has a place without having played can still be withdrawn.
  const withdrawable =
    status === "finished"
      ? standings
          .filter(({ placed, entrant }) => placed && !hasPlayed(tournament, entrant))
          .map(({ entrant }) => entrant)
      : null;
  const hasTools = directing && (withdrawable?.length !== 0 || entrants.some(({ withdrawn }) => withdrawn));
  /**
   * Make an entrant's row.
   * @param {number | string} rank
   * @param {EntrantResponse} entrant
   * @param {string[]} figures
   */
  const row = (rank, { number, player, name, withdrawn }, ...figures) =>
    html(
      "tr",
      { class: player === me ? "mine" : "" },
      html("td", {}, String(rank)),
      html(
        "th",
        { scope: "row" },
        personLink(player, name),
        withdrawn && tag(t("cup.withdrawn")),
        number === consolation_winner && tag(t("cup.consolation_winner")),
      ),
      ...figures.map((figure) => html("td", {}, figure)),
      hasTools &&
        html(
          "td",
          { class: "tool" },
          !withdrawn &&
            (withdrawable?.includes(number) ?? true) &&
            iconButton("close", `${t("cup.withdraw")}: ${name}`, { "data-withdraw": number }),
          withdrawn && name && iconButton("undo", `${t("cup.reinstate")}: ${name}`, { "data-reinstate": number }),
        ),
    );
  if (!standings.length) return [html("tbody", {}, ...entrants.map((entrant, index) => row(index + 1, entrant)))];
  const heads = ["profile.title", "leaders.wins", "leaders.losses", "cup.points"].map((key) => html("th", {}, t(key)));
  const rows = standings.map(({ rank, placed, entrant, wins, losses, points_for, points_against }) => {
    const found = entrantOf(tournament, entrant);
    return found && row(placed ? rank : "–", found, String(wins), String(losses), `${points_for}:${points_against}`);
  });
  return [
    html("thead", {}, html("tr", {}, html("td"), ...heads, hasTools && html("td", { class: "tool" }))),
    html("tbody", {}, ...rows),
  ];
}
