// What things are called, in the reader's language.
import { SIDES, other } from "./board/position.js";
import { largestFirst } from "./board/throws.js";
import { has, t } from "./words.js";

/** @import {Side} from "./board/position.js" */
/** @import {Match, Rules, Seats} from "./messages.js" */

/** The person's side against the computer; nothing where two friends play. @param {Seats} seats */
export const soloSide = (seats) => SIDES.find((side) => seats[other(side)].level);

/** @param {Seats} seats @param {Side} side */
export function seatName(seats, side) {
  if (seats[side].level) return t("seat.computer");
  return seats[side].name || t(soloSide(seats) ? "seat.you" : `side.${side}`);
}

/** @param {string} level */
export const computerName = (level) => `${t("seat.computer")} · ${t(`level.${level}`)}`;

/** @param {Rules} rules */
export const rulesName = (rules) => t(rules.table ? `table.${rules.table}` : `game.${rules.game}`);

/** @param {number | null} length */
export const lengthName = (length) => (length ? t("match.length", { count: length }) : t("match.money"));

/** The side whose name and score come first. @param {Seats} seats @returns {[Side, Side]} */
export function billing(seats) {
  const first = soloSide(seats) ?? "white";
  return [first, other(first)];
}

/** @param {Match} match */
export function playersLine({ seats }) {
  const names = billing(seats).map((side) => (seats[side].level ? computerName(seats[side].level) : seatName(seats, side)));
  return names.join(" – ");
}

/** Whether one may hit and hide, what a mars pays, and how the stake climbs. @param {Rules} rules */
export function rulesLine({ hitting, dice, options }) {
  const keys = [
    dice === 3 && "rule.roman",
    hitting ? `rule.hide.${options.hide_ban}` : "rule.no_hitting",
    options.mars ? (options.koks ? "rule.koks" : "rule.mars") : "rule.no_mars",
    `rule.cube.${options.cube}`,
  ];
  return keys.flatMap((key) => (key ? [t(key)] : [])).join(" ");
}

/** @param {number[]} dice */
export const rollDigits = (dice) => largestFirst(dice).join("-");

/** A roll with its traditional name, where it has one. @param {number[]} dice */
export function rollName(dice) {
  const key = `roll.${largestFirst(dice).join("")}`;
  return has(key) ? `${rollDigits(dice)} ${t(key)}` : rollDigits(dice);
}

/** Each rung of the arithmetic ladder has a name of its own. @param {Rules} rules @param {number} stake */
export function raiseName(rules, stake) {
  const named = rules.options.cube === "arithmetic" && has(`raise.${stake}`);
  return `${t(named ? `raise.${stake}` : "action.raise")} ×${stake}`;
}

/** @param {string} notation */
export const playName = (notation) => notation.replace(/bar|off|start/g, (word) => t(`place.${word}`)) || t("log.no_play");
