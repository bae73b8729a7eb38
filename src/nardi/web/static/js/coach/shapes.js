// The shapes of nardi.web.messages.coach, which says what each field means.

/** @import {Checkers, Side, Step} from "../board/position.js" */
/** @import {PlayGraph, Options, Rules} from "../api-types.js" */

/** @typedef {"play" | "raise" | "answer" | "answer_beaver"} Ask */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} ErrorSize */
/** @typedef {Step[] | string} Made A play, or a cube action. */
/**
 * @typedef {object} Query
 * @property {string} [rules]
 * @property {Options} [options]
 * @property {string} [position]
 * @property {number[]} [dice]
 * @property {{value: number, owner: string}} [cube]
 * @property {{length: number, score: number[], crawford: boolean}} [match]
 * @property {string} [started]
 */
/** @typedef {{query: Query, turn: Side}} PositionRequest */
/**
 * @typedef {object} Spot
 * @property {Query} query
 * @property {Ask | null} ask
 * @property {Rules} rules
 * @property {Side} turn
 * @property {Checkers} checkers
 * @property {number[]} dice
 * @property {number} stake
 * @property {number} next_stake
 * @property {Side | null} owner
 * @property {number | null} length
 * @property {Record<Side, number>} score
 * @property {boolean} crawford
 */
/** @typedef {Spot & {graph: PlayGraph | null, xgid: string | null, gnu_id: string | null}} Position */
/** @typedef {{win: number, win_mars: number, win_koks: number, lose_mars: number, lose_koks: number}} Probabilities */
/** @typedef {{action: string | null, steps: Step[], notation: string, equity: number, match_chance: number | null, probabilities: Probabilities, depth: number | null}} Choice */
/**
 * @typedef {object} Verdict
 * @property {Spot} spot
 * @property {string} level
 * @property {Choice[]} choices
 * @property {number | null} made
 * @property {number} loss
 * @property {ErrorSize | null} size
 * @property {boolean} counted
 * @property {{name: string, equity: number, match_chance: number | null}[]} cube
 * @property {{code: string, values: Record<string, number>}[]} reasons
 */
/** @typedef {{mean: number, interval: number}} Estimate */
/** @typedef {{dice: number[], chance: number, notation: string, equity: number, probabilities: Probabilities}} Roll */
/** @typedef {{decisions: number, loss: number, pr: number}} Tally */
/** @typedef {{overall: Tally, checkers: Tally, cube: Tally, errors: Record<ErrorSize, number>, luck: number}} Figures */
/**
 * @typedef {object} ReviewHeading
 * @property {Record<Side, string>} names
 * @property {Record<Side, string | null>} levels
 * @property {Rules} rules
 * @property {boolean} rules_named
 * @property {boolean} rules_assumed
 * @property {number | null} length
 * @property {Record<Side, number>} points
 * @property {Record<string, string>} tags
 * @property {{code: string, game: number, move: number, line: number, side: Side | null}[]} notes
 * @property {number} games
 * @property {number} decisions
 */
/**
 * @typedef {object} Review
 * @property {string} id
 * @property {string | null} match_id
 * @property {ReviewHeading} heading
 * @property {string | null} played
 * @property {Side | null} mine
 * @property {"waiting" | "running" | "done" | "failed"} status
 * @property {number} games_done
 * @property {number} decisions_done
 * @property {Record<Side, Figures>} figures
 */
/** @typedef {{move: number, side: Side, luck: number, whites_chance: number, verdict: Verdict}} ReviewedMove */
/** @typedef {{id: string, played: string | null, tally: Tally, trend: number}} RatedMatch */
/** @typedef {{games: string[], game: string | null, figures: Figures, matches: RatedMatch[], kinds: {kind: string, tally: Tally}[], waiting: number, unreviewed: string[]}} Progress */
/** @typedef {{puzzle: {key: string, position: Position} | null, due: number, total: number, next_due: string | null}} Puzzles */

export {};
