// Asks before something is deleted for good.
import { errorMessage } from "../common/api.js";
import { makeButton, openTemporaryDialog } from "../common/dialogs.js";
import { html, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";

/**
 * Open a dialog that says what will be lost, and act if the reader agrees.
 * @param {string} label of the dialog and its button
 * @param {string} line
 * @param {() => Promise<unknown>} act
 */
export function confirmThen(label, line, act) {
  const problem = html("p", { class: "banner", role: "alert", hidden: "" });
  const agree = () =>
    act().then(
      () => dialog.close(),
      (failure) => showText(problem, errorMessage(failure)),
    );
  const buttons = [makeButton(t("nav.cancel"), () => dialog.close()), makeButton(label, agree, "danger")];
  const dialog = openTemporaryDialog(
    label,
    html("p", {}, line),
    html("div", { class: "choices" }, ...buttons),
    problem,
  );
}
