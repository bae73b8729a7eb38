// The shapes of nardi.web.messages.offers and .people, as far as the scripts use them.

/** @import {Rules, Summary, Terms} from "../api-types.js" */
/** @import {TournamentHeading} from "../tournaments/shapes.js" */

/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} host
 * @property {string | null} host_name
 * @property {number | null} host_rating
 * @property {string | null} invited
 * @property {Rules} rules
 * @property {number | null} length
 * @property {Terms} terms
 * @property {number} escrow
 * @property {boolean} in_lobby
 * @property {string | null} match
 */
/** @typedef {Offer & {url: string | null, qr: string | null}} Invitation */
/** @typedef {{name: string, stake: number, opens_at: number}} CoinRoom */
/** @typedef {{offers: Offer[], tables: Summary[], tournaments: TournamentHeading[], rooms: CoinRoom[]}} Lobby */
/** @typedef {{id: string, name: string | null, account: boolean, winnings: number}} Person */
/** @typedef {{match: string, opponent: string | null, game: string}} Turn */
/** @typedef {Person & {coins: number, in_escrow: number, turns: Turn[], offers: Offer[], invitations: Offer[]}} Me */
/** @typedef {{game: string, rating: number, wins: number, losses: number}} Rating */
/** @typedef {Person & {since: string, ratings: Rating[], trophies: TournamentHeading[]}} Profile */

export {};
