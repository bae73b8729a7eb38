// Requests to the server's API, and their errors in the reader's language.
import { holdPressedControl } from "./double-tap.js";
import { hasText, t } from "./i18n.js";
import { randomHex } from "./random.js";
import { reloadIfUpgraded } from "./upgrade.js";

/** @import {CatalogueResponse, HintResponse, HistoryResponse, MatchListResponse, Problem} from "../api-types.js" */
/** @import {Step} from "../board/position.js" */

const ENGINE_POLL = 1000;
// A request that makes a match or an offer, sent again with the same key, makes no second one.
let idempotencyKey = randomHex();
addEventListener("pageshow", (event) => {
  if (event.persisted) idempotencyKey = randomHex();
});

let shownPlayer = "";

/**
 * Name the player whom the page shows. Once this browser is another or nobody, the server refuses the page's
 * changes, and the window gets a `sessionended` event.
 * @param {string} id
 */
export function setShownPlayer(id) {
  shownPlayer = id;
}

/**
 * Return the text of a refusal in the reader's language.
 * @param {{code: string} & Partial<Omit<Problem, "code">>} problem
 */
export function problemMessage({ code, flaw, values }) {
  if (hasText(`flaw.${flaw}`)) return t(`flaw.${flaw}`, values);
  return t(hasText(`error.${code}`) ? `error.${code}` : "error.invalid", values);
}

/**
 * Return the text to show for a failed request.
 * @param {unknown} failure
 */
export const errorMessage = (failure) => (failure instanceof Error ? failure.message : String(failure));

/**
 * Send a GET, or a POST if there is a body. A failure is thrown as a translated error, with its code as `cause`.
 * @param {string} path
 * @param {object} [body] a file, or else JSON
 * @param {string} [method]
 */
export async function request(path, body, method = body ? "POST" : "GET") {
  const isFile = body instanceof Blob;
  const headers = {
    ...(body && { "Content-Type": isFile ? "application/octet-stream" : "application/json" }),
    ...(body && !isFile && { "Idempotency-Key": idempotencyKey }),
    ...(method !== "GET" && shownPlayer && { "Nardi-Player": shownPlayer }),
  };
  const sent = { method, headers, body: isFile ? body : JSON.stringify(body) };
  const release = holdPressedControl();
  const response = await fetch(`/api/${path}`, sent).catch(() => null);
  release();
  if (response) reloadIfUpgraded(response);
  if (response?.ok) return response;
  const problem = (await response?.json().catch(() => null)) ?? { code: "unreachable" };
  if (problem.code === "session_ended") dispatchEvent(new Event("sessionended"));
  throw new Error(problemMessage(problem), { cause: problem.code });
}

/**
 * Send a request as `request` does, and return the reply's JSON, or null if the reply is empty.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [method]
 */
export async function requestJson(path, body, method) {
  const response = await request(path, body, method);
  return response.status === 204
    ? null
    : response.json().catch(() => Promise.reject(new Error(t("error.unreachable"))));
}

/**
 * Return the API path of a match.
 * @param {string} id
 */
export const matchPath = (id) => `matches/${encodeURIComponent(id)}`;

/**
 * Fetch the rule presets, their options and the computer's levels.
 * @returns {Promise<CatalogueResponse>}
 */
export const getCatalogue = () => requestJson("tables");

/**
 * Fetch one page of my matches.
 * @param {number} offset
 * @returns {Promise<MatchListResponse>}
 */
export const getMyGames = (offset) => requestJson(`matches?offset=${offset}`);

/**
 * Fetch a match's entries and its current view.
 * @param {string} id
 * @returns {Promise<HistoryResponse>}
 */
export const getHistory = (id) => requestJson(matchPath(id));

/**
 * Fetch the engine's advice for the match at this sequence number.
 * @param {string} id
 * @param {number} sequence
 * @returns {Promise<HintResponse>}
 */
export const getHint = (id, sequence) => requestJson(`${matchPath(id)}/hint?sequence=${sequence}`);

/**
 * Ask the server why a step is not allowed.
 * @param {string} id
 * @param {{sequence: number, steps: Step[], source: number | null, target: number | null}} question
 * @returns {Promise<{refusal: Problem | null}>}
 */
export const getRefusal = (id, question) => requestJson(`${matchPath(id)}/why`, question);

/**
 * Create a match and go to its table, unless the opponent has yet to agree.
 * @param {string} path
 * @param {object} body
 */
export async function startMatch(path, body) {
  const { id } = await requestJson(path, body);
  if (id) location.assign(`/play/${id}`);
}

/**
 * Poll the engine's status until it is ready, and report the notice to show for it.
 * @param {(notice: string) => void} report
 */
export async function watchEngine(report) {
  const { status } = await requestJson("engine").catch(() => ({ status: "loading" }));
  report(status === "compiling" ? t("notice.compiling") : status === "failed" ? t("error.engine_failed") : "");
  if (status === "loading" || status === "compiling") setTimeout(watchEngine, ENGINE_POLL, report);
}
