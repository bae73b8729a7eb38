// Answers questions about a tournament's entrants and rounds, for every page that shows one.
import { t } from "../common/i18n.js";

/** @import {PairingResponse, TournamentResponse} from "../api-types.js" */
/** @typedef {PairingResponse["first"]} Slot */

const ALL = "all";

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
 * Return the pairings of one round, each group's bye after its matches.
 * @param {TournamentResponse} tournament
 * @param {number} number
 */
export const pairingsOf = (tournament, number) =>
  inRounds(tournament)
    .filter(({ round }) => round === number)
    .sort((a, b) => (a.group ?? 0) - (b.group ?? 0) || Number(isMatch(b)) - Number(isMatch(a)));

/**
 * Return the number of the round that is being played, or else of the last.
 * @param {TournamentResponse} tournament
 */
function currentRound(tournament) {
  const pairings = inRounds(tournament);
  const candidates = tournament.system === "swiss" ? [] : pairings;
  return (candidates.find(isOpen) ?? pairings.at(-1))?.round ?? 0;
}

/**
 * Return the numbers of the rounds that a choice of `offerRounds` stands for.
 * Online, a table opens as soon as its players are free, so several rounds can be current.
 * @param {TournamentResponse} tournament
 * @param {string} choice
 */
export function chosenRounds(tournament, choice) {
  if (Number(choice)) return [Number(choice)];
  const current = currentRound(tournament);
  const wanted = inRounds(tournament).filter((each) => choice === ALL || each.round === current || each.live_score);
  return [...new Set(wanted.map(({ round }) => round))];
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
  const ahead = inRounds(tournament).filter((each) => !round && each.round !== number && each.live_score);
  return {
    title: t(ahead.length ? "cup.bracket.main" : "cup.round", { number }),
    pairings: [...pairingsOf(tournament, number), ...ahead],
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
 * @param {boolean} [withAll] whether to offer all rounds at once, which is how a league opens
 */
export function offerRounds(select, tournament, withAll = false) {
  const count = inRounds(tournament).at(-1)?.round ?? 0;
  if (select.dataset.rounds === String(count)) return;
  select.dataset.rounds = String(count);
  const chosen = select.value === ALL || tournament.system === "league";
  const all = withAll ? [new Option(t("cup.all_rounds"), ALL, chosen, chosen)] : [];
  const numbered = Array.from({ length: count }, (_, earlier) => earlier + 1);
  const options = numbered.map((number) => new Option(t("cup.round", { number }), String(number)));
  select.replaceChildren(new Option(t("cup.current_round"), ""), ...all, ...options);
}
