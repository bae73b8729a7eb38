// Names for parts of the API's types that several scripts use.

/** @import {LogEntryResponse, MatchSummaryResponse, RulesResponse, TableViewResponse} from "../api-types.js" */
/** @typedef {RulesResponse["options"]} Options */
/** @typedef {Options[string]} OptionValue */
/**
 * @typedef {Pick<TableViewResponse, keyof TableViewResponse & keyof LogEntryResponse>} MatchState
 *   How a match stands after an event.
 */
/**
 * @typedef {Pick<MatchSummaryResponse, "id" | "rules" | "length" | "seats" | "terms" | "mine">
 *   & Partial<Pick<TableViewResponse, "timed_out">>} Match What a table and a list both know of a match.
 */

export {};
