// Sets up what every page has: dialogs, and the choice of language, theme and settings.
import "./double-tap.js";
import { findAll, onClick, openDialog, readField, writeField } from "./dom.js";
import { changeSettings, settings, watchSettings } from "./settings.js";

/** @import {Field} from "./dom.js" */

const YEAR = 365 * 24 * 60 * 60;

/**
 * Store a preference that the server reads when it renders a page.
 * @param {string} name
 * @param {string} value
 */
function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: browsers withhold the Cookie Store API over plain HTTP.
  document.cookie = `nardi_${name}=${value}; path=/; max-age=${YEAR}; samesite=lax`;
}

onClick("open", openDialog);
onClick("close", (_, button) => button.closest("dialog")?.close());
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
}

for (const picker of /** @type {Field[]} */ (findAll("select.language"))) {
  picker.addEventListener("change", () => {
    setCookie("language", picker.value);
    location.reload();
  });
}

const fields = /** @type {Field[]} */ (findAll("#settings [name]"));
for (const field of fields) {
  field.addEventListener("change", () => {
    if (field.name !== "theme") return changeSettings({ [field.name]: readField(field) });
    setCookie("theme", field.value);
    document.documentElement.dataset.theme = field.value;
    updateThemeColour();
  });
}

/** Give the browser's own toolbars the page's background colour. */
function updateThemeColour() {
  for (const meta of findAll("meta[name=theme-color]"))
    meta.setAttribute("content", getComputedStyle(document.body).backgroundColor);
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", updateThemeColour);

function showSettings() {
  for (const [name, value] of Object.entries(settings)) {
    const field = fields.find((each) => each.name === name);
    if (field) writeField(field, value);
  }
}
showSettings();
watchSettings(showSettings);
