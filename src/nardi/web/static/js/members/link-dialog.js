// The dialog that shows a one-time link, to copy or to scan.
import { showError } from "../common/arena-page.js";
import { find, openDialog } from "../common/dom.js";
import { t } from "../common/i18n.js";

const link = /** @type {HTMLInputElement} */ (find("#link"));

/**
 * Open the dialog.
 * @param {string | null} url null where other devices cannot reach the server
 * @param {string} path of the link on this site
 * @param {string} code the address of its QR code
 * @param {string} line what the link is for
 */
export function showLink(url, path, code, line) {
  link.value = url ?? `${location.origin}${path}`;
  if (url) find("#code").setAttribute("src", code);
  find("#code").hidden = !url;
  find("#local").hidden = Boolean(url);
  find("#link-line").textContent = line;
  find("#copy").textContent = t("offer.copy");
  openDialog("linking");
}

async function copy() {
  link.select();
  // Over plain HTTP a browser has no clipboard to offer, but it still copies what is selected.
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(link.value);
  find("#copy").textContent = t("offer.copied");
}

find("#copy").addEventListener("click", () => copy().catch(showError));
