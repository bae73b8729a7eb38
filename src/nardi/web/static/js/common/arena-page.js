// What the arena's pages share: the id in their address, their heading, and how they show errors and facts.
import { setTitle } from "../accounts/me.js";
import { errorMessage } from "./api.js";
import { find, html, setChildren } from "./dom.js";
import { t } from "./i18n.js";

/** @import {Child} from "./dom.js" */

/** The id in the page's address, encoded for use in another. */
export const pageId = encodeURIComponent(find("main").dataset.subject ?? "");

/**
 * Show a failure, with a link to sign in if that would help.
 * @param {unknown} failure
 * @param {HTMLElement} [where]
 */
export function showError(failure, where = find("#problem")) {
  const needsAccount = failure instanceof Error && failure.cause === "account_needed";
  const back = encodeURIComponent(location.pathname + location.search);
  setChildren(
    where,
    `${errorMessage(failure)} `,
    needsAccount && html("a", { href: `/account?then=${back}` }, t("account.sign_in")),
  );
  where.hidden = false;
  where.scrollIntoView({ block: "nearest" });
}

/**
 * Set the page's heading and title.
 * @param {string} text
 */
export function setHeading(text) {
  find("#heading").textContent = text;
  setTitle(`${text} · ${t("app.name")}`);
}

/**
 * Make a description list.
 * @param {string} kind
 * @param {[string, Child][]} facts those without a value are left out
 */
export const factList = (kind, facts) =>
  html(
    "dl",
    { class: kind },
    ...facts.map(([name, value]) => value && html("div", {}, html("dt", {}, name), html("dd", {}, value))),
  );
