// Formats the figures and choices of analyses, reviews and puzzles.
import { SIDES, otherSide, pipCount } from "../board/position.js";
import { find, showText } from "../common/dom.js";
import { errorMessage } from "../common/api.js";
import { numberFormatter } from "../common/format.js";
import { computerName, playName } from "../common/labels.js";
import { t } from "../common/i18n.js";

/** @import {Side} from "../board/position.js" */
/** @import {Choice, Review, Spot, Tally} from "../coach/shapes.js" */

/** Return a function that formats numbers with this many decimals. @param {number} digits @param {Intl.NumberFormatOptions} [more] */
const fixed = (digits, more) => numberFormatter({ minimumFractionDigits: digits, maximumFractionDigits: digits, ...more });

export const formatUnsigned = fixed(3);
export const formatLuck = fixed(2, { signDisplay: "exceptZero" });
export const formatTenths = fixed(1);
export const formatPercent = fixed(1, { style: "percent" });
export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** Format a tally's PR, or a dash if it has no decisions. @param {Tally} tally */
export const formatPr = ({ decisions, pr }) => (decisions ? formatTenths(pr) : "–");

/** Return the name of a play or a cube action. @param {Choice} choice */
export const choiceName = ({ action, notation }) => (action ? t(`choice.${action}`) : playName(notation));

/** Return the score and the pip counts, the near side's first. @param {Spot} spot @param {Side} near */
export function scoreAndPips({ length, score, crawford, checkers, rules }, near) {
  const sides = [near, otherSide(near)];
  const standing = length ? `${t("match.length", { count: length })}, ${sides.map((side) => score[side]).join("–")}` : t("match.money");
  const race = t("review.pips", { pips: sides.map((side) => pipCount(checkers[side])).join("–") });
  const hasCube = rules.options.cube !== "off" && rules.options.cube_limit !== 1;
  return [standing, crawford && hasCube && t("match.crawford"), race].filter(Boolean).join(" · ");
}

/** Return a reviewed player's name. For a match played here, an unnamed seat is stored under its colour in English. @param {Review} review @param {Side} side */
export function playerName({ heading, match_id, mine }, side) {
  const level = heading.levels[side];
  if (level) return computerName(level);
  const unnamed = match_id && heading.names[side].toLowerCase() === side;
  return unnamed ? t(mine === side ? "seat.you" : `side.${side}`) : heading.names[side];
}

/** Return both players' names with the score between them. @param {Review} review */
export function scoreLine(review) {
  const [white, black] = SIDES.map((side) => playerName(review, side));
  return `${white} ${review.heading.points.white}–${review.heading.points.black} ${black}`;
}

/** Show a failure at the top of the page, or hide the last one if none is given. @param {unknown} [failure] */
export const showCoachError = (failure) => showText(find("#problem"), failure ? errorMessage(failure) : "");
