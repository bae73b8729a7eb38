// Why a step is refused, with a link to the rule that says so.
import { problemMessage } from "../../common/api.js";
import { html } from "../../common/dom.js";
import { t } from "../../common/i18n.js";

/** @import {Problem} from "../../api-types.js" */

/**
 * Make the note for a refusal. Its link opens a new tab, so that the play being made is not lost.
 * @param {Problem | null} refusal
 * @param {string} game
 */
export function refusalNote(refusal, game) {
  if (!refusal) return "";
  const link = html("a", { href: `/learn/rules/${game}?refused=${refusal.code}`, target: "_blank" }, t("refusal.rule"));
  return html("span", {}, `${problemMessage(refusal)} `, link);
}
