// Adding members: names are typed or read from a file, and the organiser picks the columns and checks the rows.
import { me, meLoaded } from "../accounts/me.js";
import { requestJson } from "../common/api.js";
import { showError } from "../common/arena-page.js";
import { find, html, setChildren } from "../common/dom.js";
import { fieldOf, onSubmit, toggleField } from "../common/forms.js";
import { t } from "../common/i18n.js";

/** @import {CheckedNameResponse, SpreadsheetResponse, WorksheetResponse} from "../api-types.js" */

const SAMPLES = 3;
const LONGEST_TEXT = 400;
const ADDED_BY_DEFAULT = ["new"];
const CAN_BE_ADDED = ["new", "returning", "similar"];
const FAULTS = ["too_long", "garbled"];

const review = find("#review");
const fileInput = /** @type {HTMLInputElement} */ (find("#file"));
const [sheetSelect, encodingSelect] = ["sheet", "encoding"].map((name) => fieldOf(review, name));
/** @type {Blob} */
let file;
/** @type {WorksheetResponse[]} */
let sheets = [];
/**
 * The rows that the organiser has ticked or unticked, which stay so when the columns change.
 * @type {Map<number, boolean>}
 */
const decided = new Map();
let latestCheck = 0;

const sheet = () => sheets[Number(sheetSelect.value)];
const ticked = () => [...find("#names").querySelectorAll("input")].filter((box) => box.checked);

/**
 * Make a line with a checkbox.
 * @param {{checked: boolean, disabled: boolean, value?: string}} state
 * @param {(checked: boolean) => void} changed
 * @param {string} text
 * @param {Node | false} note
 */
function checkbox(state, changed, text, note) {
  const box = Object.assign(html("input", { type: "checkbox" }), state);
  box.addEventListener("change", () => changed(box.checked));
  return html("label", {}, box, html("span", {}, html("span", {}, html("bdi", {}, text)), note));
}

/**
 * Have the server read a file or a typed list, and show what it holds.
 * @param {Blob} source
 * @param {string} encoding empty to let the server guess
 */
async function read(source, encoding) {
  /** @type {SpreadsheetResponse} */
  const reply = await requestJson(`members/spreadsheet${encoding && `?encoding=${encoding}`}`, source);
  if (!reply.sheets.length) throw new Error(t("import.none"));
  [file, sheets, encodingSelect.value] = [source, reply.sheets, encoding];
  setChildren(sheetSelect, ...sheets.map(({ name }, index) => new Option(name, String(index))));
  toggleField(review, "sheet", sheets.length > 1);
  find("#garbled").hidden = !(reply.is_text && source instanceof File);
  await showSheet();
  showStep("review");
}

/**
 * Show one of the page's two steps.
 * @param {"sources" | "review"} step
 */
function showStep(step) {
  for (const id of ["problem", "sources", "review"]) find(`#${id}`).hidden = id !== step;
}

function showSheet() {
  const { rows, headings, skipped } = sheet();
  const people = rows.filter((_, number) => !skipped.includes(number));
  const columns = rows[0].map((_, column) => {
    const cells = [...new Set(people.map((row) => row[column]))].filter(Boolean);
    const addresses = cells.length > 0 && cells.every((cell) => /^\S+@\S+$/.test(cell));
    const heading = (headings !== null && rows[headings][column]) || t("import.column", { number: column + 1 });
    const samples = html("small", {}, addresses ? t("import.addresses") : cells.slice(0, SAMPLES).join(", "));
    const state = { checked: sheet().columns.includes(column), disabled: addresses };
    return checkbox(state, (checked) => pickColumn(column, checked), heading, samples);
  });
  setChildren(find("#columns"), ...columns);
  find("#picking").hidden = columns.length < 2;
  decided.clear();
  return showNames();
}

/**
 * Add a column to the end of each name, or take it out.
 * @param {number} column
 * @param {boolean} used
 */
function pickColumn(column, used) {
  sheet().columns = [...sheet().columns.filter((each) => each !== column), ...(used ? [column] : [])];
  showNames().catch(showError);
}

async function showNames() {
  const [{ rows, columns, skipped }, thisCheck] = [sheet(), ++latestCheck];
  const texts = rows.map((row) => columns.map((column) => row[column]).join(" "));
  find("#reverse").hidden = columns.length < 2;
  find("#add").toggleAttribute("disabled", true);
  /** @type {CheckedNameResponse[]} */
  const checked = await requestJson("members/check", { names: texts.map((text) => cut(text)) });
  if (thisCheck !== latestCheck) return;
  const lines = checked.map((name, row) => nameLine(name, row, skipped.includes(row)));
  setChildren(find("#names"), ...lines);
  find("#none").hidden = lines.some(Boolean);
  showCount();
}

/**
 * Shorten a text that could be no name anyway.
 * @param {string} text
 */
const cut = (text) => [...text].slice(0, LONGEST_TEXT).join("");

/**
 * Make a name's line, which says why it is left out if it is.
 * @param {CheckedNameResponse} checked
 * @param {number} row
 * @param {boolean} skipped whether the row seems to be a title or a heading
 */
function nameLine({ name, status, similar_to }, row, skipped) {
  if (status === "empty" && (skipped || !sheet().columns.length)) return null;
  const disabled = !CAN_BE_ADDED.includes(status);
  const checked = !disabled && (decided.get(row) ?? (!skipped && ADDED_BY_DEFAULT.includes(status)));
  const why = skipped ? "heading" : status;
  const note =
    why !== "new" &&
    html("small", FAULTS.includes(why) ? { class: "problem" } : {}, t(`import.is.${why}`, { name: similar_to ?? "" }));
  const decide = (/** @type {boolean} */ add) => {
    decided.set(row, add);
    showCount();
  };
  const text = status === "empty" ? sheet().rows[row].filter(Boolean).slice(0, SAMPLES).join(", ") : name;
  return checkbox({ checked, disabled, value: name }, decide, text, note);
}

function showCount() {
  find("#add").textContent = t("import.add", { count: ticked().length });
  find("#add").toggleAttribute("disabled", !ticked().length);
}

onSubmit(find("#typed"), ({ names }) => read(new Blob([names]), "utf-8"));
onSubmit(review, async () => {
  await requestJson("members", { names: ticked().map((box) => box.value) });
  location.assign("/club/members");
});
find("#choose").addEventListener("click", () => fileInput.click());
fileInput.addEventListener("change", async () => {
  for (const chosen of fileInput.files ?? []) await read(chosen, "").catch(showError);
  // So that the same file can be chosen again once it has been put right.
  fileInput.value = "";
});
sheetSelect.addEventListener("change", () => showSheet().catch(showError));
encodingSelect.addEventListener("change", () => read(file, encodingSelect.value).catch(showError));
find("#reverse").addEventListener("click", () => {
  sheet().columns.reverse();
  showNames().catch(showError);
});
find("#back").addEventListener("click", () => showStep("sources"));
meLoaded.then(() => {
  if (me?.club?.organiser) return;
  find("#sources").hidden = true;
  showError(t("error.not_organiser"));
});
