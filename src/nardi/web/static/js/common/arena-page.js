// What the arena's pages share: the id in their address, their heading, and how they show errors and facts.
import { requestJson, errorMessage } from "./api.js";
import { setChildren, find, findAll, html, showText } from "./dom.js";
import { t } from "./i18n.js";
import { setMe, me, setTitle, watchMe } from "../accounts/me.js";

/** @import {Child, Field} from "./dom.js" */
/** @typedef {Record<string, string>} Values */

/** The id in the page's address, encoded for use in another. */
export const pageId = encodeURIComponent(find("main").dataset.subject ?? "");

/** Show a failure, with a link to sign in if that would help. @param {unknown} failure @param {HTMLElement} [where] */
export function showError(failure, where = find("#problem")) {
  const needsAccount = failure instanceof Error && failure.cause === "account_needed";
  const back = encodeURIComponent(location.pathname + location.search);
  setChildren(where, `${errorMessage(failure)} `, needsAccount && html("a", { href: `/account?then=${back}` }, t("account.sign_in")));
  where.hidden = false;
  where.scrollIntoView({ block: "nearest" });
}

/** Set the page's heading and title. @param {string} text */
export function setHeading(text) {
  find("#heading").textContent = text;
  setTitle(`${text} · ${t("app.name")}`);
}

/** Return the values of a form's enabled fields, by name. @param {HTMLElement} form */
export const valuesOf = (form) => /** @type {Values} */ (Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form))));

/** Handle a form's submissions one at a time, and show a refusal in the form. @param {HTMLElement} form @param {(values: Values, button: string) => Promise<unknown>} send */
export function onSubmit(form, send) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    const problem = find(".problem", form);
    form.ariaBusy = "true";
    showText(problem, "");
    await send(valuesOf(form), event.submitter?.getAttribute("value") ?? "").catch((failure) => showError(failure, problem));
    form.ariaBusy = "false";
  });
}

/** Show and enable a field, or hide and disable it. @param {HTMLElement} form @param {string} name @param {boolean} used */
export function toggleField(form, name, used) {
  const field = find(`[data-field="${name}"]`, form);
  field.hidden = !used;
  for (const input of field.matches("fieldset") ? [field] : findAll("input, select", field)) input.toggleAttribute("disabled", !used);
}

/** Return a form's field by its name. @param {HTMLElement} form @param {string} name */
export const fieldOf = (form, name) => /** @type {Field} */ (find(`[name="${name}"]`, form));

/** Put the line that explains each chosen chip below it. @param {HTMLElement} form */
export function explainChips(form) {
  for (const chip of findAll("[data-line]:checked", form)) find("small", chip.closest("fieldset") ?? form).textContent = chip.dataset.line ?? "";
}

/** Show a form's name field while I have no name. Return a function that saves the name entered. @param {HTMLElement} form */
export function askName(form) {
  watchMe(() => toggleField(form, "my_name", !me?.name));
  return async (/** @type {Values} */ { my_name }) => void (my_name?.trim() && setMe(await requestJson("me/name", { name: my_name }, "PUT")));
}

/** Make a description list. @param {string} kind @param {[string, Child][]} facts those without a value are left out */
export const factList = (kind, facts) =>
  html("dl", { class: kind }, ...facts.map(([name, value]) => value && html("div", {}, html("dt", {}, name), html("dd", {}, value))));

/** Make a player's name, as a link to their profile if they have one. @param {string | null} id @param {string | null} name */
export function personLink(id, name) {
  const shown = html("bdi", {}, name ?? t("seat.guest"));
  return id ? html("a", { class: "person", href: `/players/${id}` }, shown) : shown;
}
