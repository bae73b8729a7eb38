// The names and score of a reviewed match.
import { SIDES } from "../board/position.js";
import { t } from "../common/i18n.js";
import { computerName } from "../common/labels.js";

/** @import {ReviewResponse} from "../api-types.js" */
/** @import {Side} from "../board/position.js" */
/** @typedef {Pick<ReviewResponse["heading"], "names" | "levels">} Names */
/** @typedef {Pick<ReviewResponse, "match_id" | "mine"> & {heading: Names}} Seating */

/**
 * Return a reviewed player's name. For a match played here, an unnamed seat is stored under its colour in English.
 * @param {Seating} review
 * @param {Side} side
 */
export function playerName({ heading, match_id, mine }, side) {
  const level = heading.levels[side];
  if (level) return computerName(level);
  const unnamed = match_id && heading.names[side].toLowerCase() === side;
  return unnamed ? t(mine === side ? "seat.you" : `side.${side}`) : heading.names[side];
}

/**
 * Return both players' names with the score between them.
 * @param {ReviewResponse} review
 */
export function scoreLine(review) {
  const [white, black] = SIDES.map((side) => playerName(review, side));
  return `${white} ${review.heading.points.white}–${review.heading.points.black} ${black}`;
}
