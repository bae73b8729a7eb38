// Keeps the unconfirmed steps of a play in this tab's storage, so that a reload does not lose them.
import { loadForTab, saveForTab } from "../common/storage.js";

/** @import {Draft, DraftRecord} from "../board/input/draft.js" */

/**
 * Store a draft, in place of this match's last one.
 * @param {string} match
 * @param {number} sequence of the event that began the play
 * @param {Draft} draft
 */
export const saveDraft = (match, sequence, draft) => saveForTab(`draft.${match}`, { sequence, ...draft.record() });

/**
 * Make the stored steps again on a new draft, if they belong to this play.
 * @param {string} match
 * @param {number} sequence of the event that began the play
 * @param {Draft} draft
 */
export function restoreDraft(match, sequence, draft) {
  /** @type {(DraftRecord & {sequence: number}) | null} */
  const saved = loadForTab(`draft.${match}`);
  if (saved?.sequence === sequence) draft.restore(saved);
}
