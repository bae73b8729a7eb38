// Draws a tournament's pairings. The director's buttons say what they are for in `data-` attributes.
import { html, icon } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { lengthName } from "../common/labels.js";

/** @import {PairingResponse, TournamentResponse} from "../api-types.js" */
/** @typedef {PairingResponse["first"]} Slot */

/**
 * Return the entrant in a slot, if there is one.
 * @param {TournamentResponse} tournament
 * @param {Slot | null} number
 */
export const entrantOf = ({ entrants }, number) => entrants.find((entrant) => entrant.number === number);

/**
 * Return the name of the entrant in a slot.
 * @param {TournamentResponse} tournament
 * @param {Slot | null} number
 */
export const entrantName = (tournament, number) => entrantOf(tournament, number)?.name ?? t("seat.guest");

/**
 * Make one of the director's buttons.
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string | number>} data
 * @param {string | false} [text]
 */
export const iconButton = (name, label, data, text) =>
  html(
    "button",
    { type: "button", class: "icon-button", title: label, "aria-label": label, ...data },
    text,
    icon(name),
  );

/**
 * Make the card for one pairing.
 * @param {TournamentResponse} tournament
 * @param {PairingResponse} pairing
 * @param {boolean} directing
 */
function pairingCard(tournament, { key, first, second, winner, match, live_score, result }, directing) {
  const sides = [first, second].map((slot, index) => {
    const entrant = entrantOf(tournament, slot);
    const won = Boolean(entrant) && slot === winner;
    const points = (result?.score ?? live_score)?.[index] ?? (won && result ? "+" : "");
    return html(
      "p",
      { class: won && result ? "won" : result || !entrant ? "out" : "" },
      html("small", {}, String(entrant?.seed ?? "")),
      html("bdi", {}, entrant ? entrantName(tournament, slot) : slot === "bye" ? t("cup.bye") : ""),
      html("strong", {}, String(points)),
    );
  });
  const watchable = match && (!result || ["played", "left"].includes(result.how));
  const remark = result
    ? !(tournament.club_night && result.how === "entered") && t(`cup.how.${result.how}`)
    : live_score && t("cup.live");
  const editable = directing && typeof first === "number" && typeof second === "number";
  const label = t("cup.result_of", { first: entrantName(tournament, first), second: entrantName(tournament, second) });
  const footer = html(
    "footer",
    {},
    remark &&
      (watchable
        ? html("a", { class: result?.how ?? "", href: `/${result ? "replay" : "play"}/${match}` }, remark)
        : html("span", {}, remark)),
    editable && iconButton("edit", label, { "data-result": key }, !remark && t("cup.result")),
  );
  return html(
    "li",
    {},
    html(
      "div",
      { class: `pairing${live_score ? " live" : ""}`, "data-key": key },
      ...sides,
      footer.hasChildNodes() && footer,
    ),
  );
}

/**
 * Make a section for each bracket, with a column for each round.
 * @param {TournamentResponse} tournament
 * @param {boolean} directing
 */
export function brackets(tournament, directing) {
  const { pairings, system } = tournament;
  return [...new Set(pairings.map(({ bracket }) => bracket))].map((bracket) => {
    const own = pairings.filter((pairing) => pairing.bracket === bracket);
    const count = Math.max(...own.map(({ round }) => round));
    const rounds = Array.from({ length: count }, (_, earlier) => {
      const round = own.filter((pairing) => pairing.round === earlier + 1);
      const named = system === "knockout" && ["cup.final", "cup.semifinal"][count - earlier - 1];
      const heading = html(
        "h3",
        {},
        t(named || "cup.round", { number: earlier + 1 }),
        html("small", {}, lengthName(round[0].length)),
      );
      return html(
        "section",
        {},
        heading,
        html("ol", {}, ...round.map((pairing) => pairingCard(tournament, pairing, directing))),
      );
    });
    const title = t(`cup.bracket.${bracket}`);
    return html(
      "section",
      { class: "bracket" },
      html("h2", {}, title),
      html("div", { class: `rounds ${system}`, tabindex: 0, role: "group", "aria-label": title }, ...rounds),
    );
  });
}
