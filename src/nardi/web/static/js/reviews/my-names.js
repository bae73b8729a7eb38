// Lets me say which player names in uploaded files are mine.
import { requestJson } from "../common/api.js";
import { showCoachError } from "../common/coach-page.js";
import { find, html, setChildren } from "../common/dom.js";
import { t } from "../common/i18n.js";

/**
 * Fetch the names, and show a button for each that marks it as mine.
 * @param {() => void} changed
 * @param {string[]} [chosen] to be stored first
 * @param {string} [pressed] the name that keeps the focus
 */
export async function showNames(changed, chosen, pressed) {
  /** @type {{mine: string[], others: string[]}} */
  const { mine, others } = await requestJson("coach/names", chosen && { names: chosen }, chosen && "PUT");
  const chips = [...mine, ...others].map((name) => {
    const isMine = mine.includes(name);
    const chip = html("button", { type: "button", class: "chip", "aria-pressed": String(isMine) }, name);
    chip.addEventListener("click", () =>
      showNames(changed, isMine ? mine.filter((each) => each !== name) : [...mine, name], name).then(
        changed,
        showCoachError,
      ),
    );
    return chip;
  });
  setChildren(
    find("#names"),
    html("h2", {}, t("names.title")),
    html("p", { class: "faint" }, t("names.line")),
    html("p", { class: "chips" }, ...chips),
  );
  find("#names").hidden = !chips.length;
  chips.find((chip) => chip.textContent === pressed)?.focus();
}
