// A match's row in a list.
import { SIDES } from "../board/position.js";
import { html } from "../common/dom.js";
import { formatDateTime } from "../common/format.js";
import { t } from "../common/i18n.js";
import { lengthName, playersLine, rulesName, shortName, sideOrder, soloSide } from "../common/labels.js";
import { termsName } from "./terms.js";

/** @import {MatchSummaryResponse} from "../api-types.js" */
/** @import {Side} from "../board/position.js" */

/**
 * Return how a match stands for one side, as the name of its tag.
 * @param {MatchSummaryResponse} match
 * @param {Side | undefined} side
 */
function matchStatus({ outcome }, side) {
  if (!outcome) return "playing";
  if (outcome.ending === "void") return "void";
  if (!outcome.winner) return "drawn";
  if (!side) return "finished";
  return outcome.winner === side ? "won" : "lost";
}

/**
 * Make a match's row, from my side.
 * @param {MatchSummaryResponse} match
 */
export const matchRow = (match) => rowFrom(soloSide(match), match);

/**
 * Make a match's row from this player's side, whoever reads it.
 * @param {string} player
 * @param {MatchSummaryResponse} match
 */
export function playersMatchRow(player, match) {
  const seated = SIDES.filter((side) => match.seats[side].player === player);
  return rowFrom(seated.length === 1 ? seated[0] : undefined, match);
}

/**
 * Make a match's row from one side, or from neither.
 * @param {Side | undefined} side whose name and score come first, and who has won or lost
 * @param {MatchSummaryResponse} match
 */
function rowFrom(side, match) {
  const { id, mine, outcome, terms } = match;
  const sides = sideOrder(match, side);
  const status = matchStatus(match, side);
  const details = [
    rulesName(match.rules),
    lengthName(match.length),
    terms.online && termsName(terms),
    (outcome || mine.length) && formatDateTime(match.updated),
  ];
  // The score alone would contradict the result where the leader left.
  if (match.length && outcome?.ending === "left") details.unshift(t("games.forfeit"));
  const winner = !side && outcome?.winner;
  if (winner) details.unshift(t("games.winner", { name: shortName(match, winner) }));
  const reviewable = outcome
    ? outcome.ending !== "void"
    : terms.friendly && mine.length > 0 && match.score.white + match.score.black > 0;
  return html(
    "li",
    { class: "game" },
    html("span", { class: `token ${sides[0]}` }),
    html(
      "div",
      { class: "about" },
      html("h2", {}, playersLine(match, sides)),
      html("p", {}, details.filter(Boolean).join(" · ")),
    ),
    html(
      "div",
      { class: "standing" },
      status !== "void" && sides.map((each) => match.score[each]).join(" : "),
      html("span", { class: `tag ${status}` }, t(`games.${status}`)),
    ),
    html(
      "div",
      { class: "choices" },
      (outcome || mine.length > 0) && html("a", { class: "button", href: `/replay/${id}` }, t("games.replay")),
      reviewable && html("a", { class: "button", href: `/coach/match/${id}` }, t("games.review")),
      !outcome &&
        html(
          "a",
          { class: mine.length ? "button primary" : "button", href: `/play/${id}` },
          t(mine.length ? "games.continue" : "games.watch"),
        ),
    ),
  );
}
