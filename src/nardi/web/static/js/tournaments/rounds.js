// Answers questions about a tournament's entrants and rounds, for every page that shows one.
import { t } from "../common/i18n.js";

/** @import {PairingResponse, TournamentResponse} from "../api-types.js" */
/** @typedef {PairingResponse["first"]} Slot */

/**
 * Return the entrant in a slot, if there is one.
 * @param {TournamentResponse} tournament
 * @param {Slot | null} number
 */
export const entrantOf = ({ entrants }, number) => entrants.find((entrant) => entrant.number === number);

/**
 * Return the name of the entrant in a slot.
 * @param {TournamentResponse} tournament
 * @param {Slot | null} number
 */
export const entrantName = (tournament, number) => entrantOf(tournament, number)?.name ?? t("seat.guest");

/**
 * Return whether both of a pairing's entrants are known.
 * @param {PairingResponse} pairing
 */
export const isMatch = ({ first, second }) => typeof first === "number" && typeof second === "number";

/**
 * Return whether a match has yet to get its result.
 * @param {PairingResponse} pairing
 */
export const isOpen = (pairing) => isMatch(pairing) && !pairing.result;

/**
 * Return the pairings that are played round by round, and not drawn as a tree.
 * @param {TournamentResponse} tournament
 */
export const inRounds = ({ system, pairings }) =>
  system === "knockout" ? [] : pairings.filter(({ bracket }) => bracket === "main");

/**
 * Return the number of the round that is being played, or else of the last.
 * @param {TournamentResponse} tournament
 */
export function currentRound(tournament) {
  const pairings = inRounds(tournament);
  const candidates = tournament.system === "swiss" ? [] : pairings;
  return (candidates.find(isOpen) ?? pairings.at(-1))?.round ?? 0;
}

/**
 * Return what is on the boards, with its title: a round, or the matches of a knockout that can be played.
 * @param {TournamentResponse} tournament
 * @param {number} [round] by default the current one
 */
export function onTheBoards(tournament, round) {
  const tree = tournament.system === "knockout" || tournament.pairings.some(({ bracket }) => bracket === "playoff");
  if (tree && !round) {
    const pairings = tournament.pairings.filter(isOpen).sort((a, b) => (a.board ?? 0) - (b.board ?? 0));
    return { title: t("cup.to_play"), pairings };
  }
  const number = round || currentRound(tournament);
  return {
    title: t("cup.round", { number }),
    pairings: inRounds(tournament).filter((pairing) => pairing.round === number),
  };
}

/**
 * Return the name of a pairing's round.
 * @param {TournamentResponse} tournament
 * @param {PairingResponse} pairing
 */
export function roundName({ system, pairings }, { bracket, round }) {
  const last = pairings.findLast((each) => each.bracket === bracket)?.round ?? 0;
  const named = (system === "knockout" || bracket === "playoff") && ["cup.final", "cup.semifinal"][last - round];
  return t(named || "cup.round", { number: round });
}

/**
 * Offer a tournament's rounds in a select, whose first choice follows the play.
 * @param {HTMLSelectElement} select
 * @param {TournamentResponse} tournament
 */
export function offerRounds(select, tournament) {
  const count = inRounds(tournament).at(-1)?.round ?? 0;
  if (select.length === count + 1) return;
  const numbered = Array.from({ length: count }, (_, earlier) => earlier + 1);
  const options = numbered.map((number) => new Option(t("cup.round", { number }), String(number)));
  select.replaceChildren(new Option(t("cup.current_round"), ""), ...options);
}
