// Dialogs that a script builds, and their buttons.
import { html } from "./dom.js";
import { t } from "./i18n.js";

/** @import {Child} from "./dom.js" */

/**
 * Make a button that calls a function.
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind]
 */
export function makeButton(label, act, kind = "") {
  const node = html("button", { type: "button", class: `button ${kind}` }, label);
  node.addEventListener("click", act);
  return node;
}

/**
 * Open a dialog that is removed from the page once it is closed.
 * @param {string} title
 * @param {Child[]} children
 */
export function openTemporaryDialog(title, ...children) {
  const close = makeButton(t("nav.close"), () => dialog.close(), "quiet");
  const dialog = html(
    "dialog",
    { class: "share", "aria-label": title },
    html("div", { class: "sheet" }, html("header", {}, html("h2", {}, title), close), ...children),
  );
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
