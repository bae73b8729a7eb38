// The shapes of nardi.web.messages, which says what each field means, as far as the scripts use them.

/** @import {Checkers, Layout, Side, Step} from "./board/position.js" */

/** @typedef {string | number | boolean | null} OptionValue */
/** @typedef {Record<string, OptionValue>} Options */
/** @typedef {"oin" | "mars" | "koks"} Win */
/** @typedef {{code: string, error: string, flaw?: string | null, values?: Record<string, string | number>}} Problem */
/** @typedef {{game: string, table: string | null, layout: Layout, dice: number, hitting: boolean, options: Options}} Rules */
/** @typedef {Record<Side, {name: string | null, level: string | null, player: string | null, rating: number | null}>} Seats */
/** @typedef {{delay_seconds: number, seconds_per_point: number, days: number | null, arrival_seconds: number}} TimeControl */
/**
 * @typedef {object} Terms
 * @property {boolean} online
 * @property {boolean} friendly
 * @property {boolean} rated
 * @property {boolean} listed
 * @property {TimeControl | null} clock
 * @property {string | null} room
 * @property {number} stake
 * @property {string | null} tournament
 */
/** @typedef {{winner: Side | null, ending: "won" | "stopped" | "left" | "void"}} Outcome */
/** @typedef {{side: Side, win: Win, points: number}} Resignation */
/**
 * @typedef {object} Result
 * @property {Side | null} winner
 * @property {Win | null} win
 * @property {string} ending
 * @property {number} stake
 * @property {number} points
 * @property {{stake: number, how: string, side: Side | null}[]} rungs
 * @property {string | null} reduced_by
 */
/**
 * @typedef {object} MatchState
 * @property {number} sequence
 * @property {number} game
 * @property {"opening" | "roll" | "play" | "raised" | "beavered" | "resigning" | "game_over" | "match_over"} phase
 * @property {Side | null} turn
 * @property {Checkers} checkers
 * @property {{stake: number, owner: Side | null, offered: number | null, next: number}} cube
 * @property {Record<Side, number>} score
 * @property {boolean} crawford
 * @property {Resignation | null} resignation
 * @property {Result | null} result
 * @property {Outcome | null} outcome
 */
/**
 * @typedef {object} MatchEvent
 * @property {string} kind
 * @property {Side | null} side
 * @property {number[]} dice
 * @property {string | null} value
 * @property {Step[]} steps
 * @property {string} notation
 * @property {number | null} returns_to
 */
/** @typedef {MatchState & MatchEvent} Entry */
/** @typedef {Step & {node: number}} Edge */
/** @typedef {{nodes: {edges: Edge[]}[], plays: number}} PlayGraph */
/** @typedef {{id: string, rules: Rules, length: number | null, seats: Seats, terms: Terms, mine: Side[], timed_out?: Side | null}} Match */
/**
 * @typedef {object} LiveState
 * @property {Side | null} ready
 * @property {Side | null} left
 * @property {Side | null} timed_out
 * @property {Record<Side, number> | null} rating_changes
 * @property {Side | null} rematch_offered_by
 * @property {string | null} rematch
 * @property {Side | null} to_act
 * @property {number[]} dice
 * @property {string[]} actions
 * @property {boolean} thinking
 * @property {boolean} roll_wanted
 * @property {Resignation[]} resignations
 * @property {boolean} race
 * @property {Record<Side, {dice: number[], steps: Step[]} | null>} last_play
 * @property {PlayGraph | null} graph
 * @property {string} commitment
 */
/** @typedef {MatchState & Match & LiveState} View */
/** @typedef {{entries: Entry[], view: View}} History */
/** @typedef {{running: Side | null, delay_ms: number, reserve_ms: Record<Side, number>, left_ms: number}} Clock */
/** @typedef {{connected: Record<Side, boolean>, spectators: number, muted: boolean}} Presence */
/** @typedef {{number: number, side: Side, text: string}} ChatLine */
/** @typedef {History & {refusal: Problem | null, clock: Clock | null, company: Presence | null, chat: ChatLine[] | null}} Update */
/** @typedef {{action: string, sequence: number, value?: string, steps?: Step[], win?: string, side?: Side}} Action */
/** @typedef {{steps: Step[], notation: string, equity: number, probabilities: {win: number}}} Candidate */
/** @typedef {{sequence: number, action: string, plays: Candidate[], cube: Record<string, number> | null}} Hint */
/** @typedef {{name: string, rules: Rules, checkers: Checkers, fixed: string[]}} Preset */
/**
 * @typedef {object} OptionInfo
 * @property {string} name
 * @property {"switch" | "choice" | "number"} kind
 * @property {string[] | null} choices
 * @property {[number, number] | null} range
 * @property {string[]} needs
 * @property {"money" | "match" | null} only
 */
/** @typedef {{tables: Preset[], options: OptionInfo[], levels: string[], longest_match: number}} Catalogue */
/** @typedef {Match & {score: Record<Side, number>, outcome: Outcome | null, updated: string}} Summary */
/** @typedef {{matches: Summary[], more: boolean}} MyGames */

export {};
