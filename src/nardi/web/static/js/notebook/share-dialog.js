// The dialog that makes, shows and revokes a read-only link.
import { copyRow } from "../analysis/share.js";
import { errorMessage, requestJson } from "../common/api.js";
import { makeButton, openTemporaryDialog } from "../common/dialogs.js";
import { html, setChildren, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";

/** @import {ShareResponse} from "../api-types.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * End a link for good.
 * @param {ShareResponse} link
 */
export const revoke = ({ token }) => requestJson(`notebook/shares/${token}`, undefined, "DELETE");

/**
 * Open the dialog for the link to one of my reviews, stars or collections.
 * @param {ShareResponse["kind"]} kind
 * @param {string} target its id
 */
export function openShareDialog(kind, target) {
  const [body, problem] = [html("div"), html("p", { class: "banner", role: "alert", hidden: "" })];
  openTemporaryDialog(t("link.share"), html("p", {}, t(`link.line.${kind}`)), body, problem);

  /**
   * Show the link that a request gives, or the button that makes one.
   * @param {Promise<ShareResponse | null>} reply
   */
  async function show(reply) {
    try {
      const link = await reply;
      const button = link
        ? makeButton(t("link.revoke"), () => show(revoke(link)), "danger")
        : makeButton(t("link.make"), () => show(requestJson("notebook/shares", { kind, target })), "primary");
      setChildren(
        body,
        link && copyRow("link", t("share.link"), link.url),
        link && LOOPBACK.test(new URL(link.url).hostname) && html("p", { class: "faint" }, t("link.this_computer")),
        html("div", { class: "choices" }, button),
      );
      showText(problem, "");
      (body.querySelector("button") ?? button).focus();
    } catch (failure) {
      showText(problem, errorMessage(failure));
    }
  }
  show(requestJson(`notebook/shares/${kind}/${encodeURIComponent(target)}`));
}
