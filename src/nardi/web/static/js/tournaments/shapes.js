// The shapes of nardi.web.messages.tournaments, as far as the scripts use them.

/** @import {TimeControl, Rules} from "../api-types.js" */

/** @typedef {{id: string, title: string, status: string, system: string, game: string, club_night: boolean, entered: number, updated: string}} TournamentHeading */
/** @typedef {{number: number, player: string | null, name: string | null, seed: number | null, withdrawn: boolean}} Entrant */
/** @typedef {number | "bye" | "pending"} Slot */
/**
 * @typedef {object} Pairing
 * @property {string} key
 * @property {string} bracket
 * @property {number} round
 * @property {number} length
 * @property {Slot} first
 * @property {Slot} second
 * @property {Slot} winner
 * @property {string | null} match
 * @property {[number, number] | null} live_score
 * @property {{winner: number | null, score: [number, number] | null, how: string} | null} result
 */
/** @typedef {{rank: number, placed: boolean, entrant: number, wins: number, losses: number, points_for: number, points_against: number}} Standing */
/**
 * @typedef {object} TournamentDetails
 * @property {string} director
 * @property {string | null} director_name
 * @property {Rules} rules
 * @property {number[]} lengths
 * @property {number | null} final_length
 * @property {number | null} consolation_length
 * @property {string} seeding
 * @property {boolean} rated
 * @property {TimeControl | null} clock
 * @property {Entrant[]} entrants
 * @property {Pairing[]} pairings
 * @property {Standing[]} standings
 * @property {number | null} champion
 * @property {number | null} consolation_winner
 */
/** @typedef {TournamentHeading & TournamentDetails} Tournament */

export {};
