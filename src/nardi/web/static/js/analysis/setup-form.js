// The analysis board's form: whose turn, the dice, the cube and the score.
import { otherSide } from "../board/position.js";
import { find, readField, writeField } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { readDice } from "./link.js";
import { positionText } from "./position-editor.js";

/** @import {PositionRequest, PositionResponse} from "../api-types.js" */
/** @import {Query} from "./link.js" */
/** @import {Checkers, Side} from "../board/position.js" */
/** @import {Field} from "../common/dom.js" */
/** @import {HouseRules} from "./house-rules.js" */

export const form = find("#setup");
/**
 * Return a field of the form.
 * @param {string} name
 */
const field = (name) => /** @type {Field} */ (find(`[name="${name}"]`, form));
field("length").setAttribute("placeholder", "–");
field("length").title = t("analysis.money");

/**
 * Set fields of the form, by name.
 * @param {Record<string, unknown>} values
 */
export function fillForm(values) {
  for (const [name, value] of Object.entries(values)) writeField(field(name), value);
}

/**
 * Fill the form from a position, and hide the fields that do not apply.
 * @param {PositionResponse} position
 */
export function showSetup({ turn, dice, stake, owner, length, score, crawford, query, rules }) {
  fillForm({
    turn,
    dice: dice.join(""),
    stake,
    owner,
    length,
    ...score,
    crawford,
    starter: query.started === "opponent" ? otherSide(turn) : turn,
  });
  const cube = rules.options.cube !== "off";
  const applies = {
    stake: cube,
    owner: cube,
    white: length,
    black: length,
    crawford: length && cube,
    starter: rules.options.last_roll_draw,
  };
  for (const [name, shown] of Object.entries(applies)) field(name).parentElement?.toggleAttribute("hidden", !shown);
}

/**
 * Return the request for the position that the form describes.
 * @param {Checkers} checkers
 * @param {HouseRules} houseRules
 * @returns {PositionRequest}
 */
export function readSetup(checkers, houseRules) {
  const turn = /** @type {Side} */ (field("turn").value);
  /**
   * Return a field's side as the server names it: "mover", "opponent" or "centre".
   * @param {string} name
   */
  const seat = (name) => (field(name).value === turn ? "mover" : field(name).value ? "opponent" : "centre");
  /**
   * Return a field's value as a number.
   * @param {string} name
   */
  const number = (name) => Number(field(name).value);
  houseRules.money = !number("length");
  const options = houseRules.stated;
  /** @type {Query} */
  const query = {
    rules: houseRules.table.rules.game,
    options,
    position: positionText(checkers, turn),
    started: seat("starter"),
  };
  if (field("dice").value.trim()) query.dice = readDice(field("dice").value);
  if (options.cube !== "off") query.cube = { value: number("stake") || 1, owner: seat("owner") };
  if (number("length"))
    query.match = {
      length: number("length"),
      score: [number(turn), number(otherSide(turn))],
      crawford: Boolean(readField(field("crawford"))),
    };
  return { query, turn };
}
