// Reads, submits and adjusts the arena's forms.
import { showError } from "./arena-page.js";
import { find, findAll, showText } from "./dom.js";

/** @import {Field} from "./dom.js" */
/** @typedef {Record<string, string>} Values */

/**
 * Return the values of a form's enabled fields, by name.
 * @param {HTMLElement} form
 */
export const valuesOf = (form) =>
  /** @type {Values} */ (Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form))));

/**
 * Handle a form's submissions one at a time, and show a refusal in the form.
 * @param {HTMLElement} form
 * @param {(values: Values, button: string) => Promise<unknown>} send
 */
export function onSubmit(form, send) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    const problem = find(".problem", form);
    form.ariaBusy = "true";
    showText(problem, "");
    await send(valuesOf(form), event.submitter?.getAttribute("value") ?? "").catch((failure) =>
      showError(failure, problem),
    );
    form.ariaBusy = "false";
  });
}

/**
 * Show and enable a field, or hide and disable it.
 * @param {HTMLElement} form
 * @param {string} name
 * @param {boolean} used
 */
export function toggleField(form, name, used) {
  const field = find(`[data-field="${name}"]`, form);
  field.hidden = !used;
  for (const input of field.matches("fieldset") ? [field] : findAll("input, select", field))
    input.toggleAttribute("disabled", !used);
}

/**
 * Return a form's field by its name.
 * @param {HTMLElement} form
 * @param {string} name
 */
export const fieldOf = (form, name) => /** @type {Field} */ (find(`[name="${name}"]`, form));

/**
 * Put the line that explains each chosen chip below it.
 * @param {HTMLElement} form
 */
export function explainChips(form) {
  for (const chip of findAll("[data-line]:checked", form))
    find("small", chip.closest("fieldset") ?? form).textContent = chip.dataset.line ?? "";
}
