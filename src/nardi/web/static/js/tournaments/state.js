// The tournament that the page shows, who I am in it, and the way to change it.
import { me } from "../accounts/me.js";
import { requestJson } from "../common/api.js";
import { pageId } from "../common/arena-page.js";
import { find, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";

/** @import {TournamentResponse} from "../api-types.js" */

export const path = `tournaments/${pageId}`;
/** @type {TournamentResponse | null} */
export let shown = null;
/** @type {((tournament: TournamentResponse) => void)[]} */
const watchers = [];

/**
 * Call a function whenever the tournament is shown anew.
 * @param {(tournament: TournamentResponse) => void} watcher
 */
export const watchTournament = (watcher) => watchers.push(watcher);

/**
 * Show a tournament in every part of the page.
 * @param {TournamentResponse} tournament
 */
export function show(tournament) {
  shown = tournament;
  for (const watcher of watchers) watcher(tournament);
}

/** Return my entry, or that of the member whom I have claimed. One that has not withdrawn comes first. */
export function myEntry() {
  const own = shown?.entrants.filter(({ player, member }) => player === me?.id || member === me?.club?.member?.id);
  return own?.find(({ withdrawn }) => !withdrawn) ?? own?.[0];
}

export const isDirecting = () =>
  shown !== null &&
  shown.status !== "cancelled" &&
  (shown.director === me?.id || shown.co_directors.some(({ id }) => id === me?.id));

/**
 * Show or hide parts of the page, by their ids.
 * @param {Record<string, unknown>} parts
 */
export function showParts(parts) {
  for (const [id, on] of Object.entries(parts)) find(`#${id}`).hidden = !on;
}

/**
 * Send a change to the tournament, and show the result.
 * @param {string} tail
 * @param {object} [body]
 * @param {string} [method]
 */
export async function change(tail, body, method = "POST") {
  showText(find("#problem"), "");
  show(await requestJson(`${path}/${tail}`, body, method));
}

/**
 * Ask whether to go ahead, and return the answer.
 * @param {string} consequence
 * @returns {Promise<boolean>}
 */
export function askToConfirm(consequence) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#sure"));
  find("#consequence").textContent = consequence;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }),
  );
}

/**
 * Send a correction, and ask before it discards later results.
 * @param {(discard_later: boolean) => Promise<void>} send
 */
export const correct = (send) =>
  send(false).catch(async (failure) => {
    if (failure.cause !== "later_results") throw failure;
    if (await askToConfirm(t("cup.discard.line"))) await send(true);
  });

/**
 * Undo a withdrawal or a result.
 * @param {string} tail
 */
export const undo = (tail) => correct((discard) => change(`${tail}?discard_later=${discard}`, undefined, "DELETE"));
