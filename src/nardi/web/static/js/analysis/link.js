// A position in the address of the analysis board. The names are those of `nardi hint`'s flags.

/** @import {PositionRequest} from "../api-types.js" */
/** @import {OptionValue, Options} from "../common/types.js" */
/**
 * @typedef {object} Query The fields of `POST /api/query` that describe a position. The API leaves them untyped.
 * @property {string} [rules]
 * @property {Options} [options]
 * @property {string} [position]
 * @property {number[]} [dice]
 * @property {{value: number, owner: string}} [cube]
 * @property {{length: number, score: number[], crawford: boolean}} [match]
 * @property {string} [started]
 */

/** @type {Record<string, OptionValue>} */
const LITERALS = { true: true, false: false, null: null };

/**
 * Return the analysis board's address for a position.
 * @param {PositionRequest} request
 */
export function boardLink({ query, turn }) {
  const { rules, options, position, dice, cube, match, started } = /** @type {Query} */ (query);
  const fields = {
    rules,
    position,
    dice: dice?.join(""),
    cube: cube?.value,
    owner: cube?.owner,
    match: match?.length,
    score: match?.score.join("-"),
    crawford: match?.crawford,
    started,
    turn: turn === "black" && turn,
  };
  const link = new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  );
  for (const [name, value] of Object.entries(options ?? {})) link.append("option", `${name}=${value}`);
  return `/coach/board?${String(link).replace(/%3A|%2F/g, decodeURIComponent)}`;
}

/**
 * Parse dice such as "61" or "6-1".
 * @param {string} text
 */
export const readDice = (text) => [...text.replace(/[\s,-]/g, "")].map(Number);

/**
 * Parse the query string of the analysis board's address. The server checks the result.
 * @param {string} search
 * @returns {PositionRequest}
 */
export function readLink(search) {
  const link = new URLSearchParams(search);
  /**
   * Return a parameter's value, unless it is missing or empty.
   * @param {string} name
   */
  const field = (name) => link.get(name) || undefined;
  const options = link.getAll("option").map((option) => {
    const [name, value = "true"] = option.split("=");
    return [name, Object.hasOwn(LITERALS, value) ? LITERALS[value] : /^\d+$/.test(value) ? Number(value) : value];
  });
  /** @type {Query} */
  const query = {
    rules: field("rules"),
    options: Object.fromEntries(options),
    position: field("position"),
    started: field("started"),
  };
  if (field("dice")) query.dice = readDice(field("dice") ?? "");
  if (field("cube")) query.cube = { value: Number(field("cube")), owner: field("owner") ?? "centre" };
  if (field("match"))
    query.match = {
      length: Number(field("match")),
      score: (field("score") ?? "0-0").split("-").map(Number),
      crawford: link.has("crawford"),
    };
  return { query, turn: field("turn") === "black" ? "black" : "white" };
}
