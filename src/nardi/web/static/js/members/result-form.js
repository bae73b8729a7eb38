// The dialog in which a member reports a casual result, and an organiser enters or corrects one.
import { requestJson } from "../common/api.js";
import { showError } from "../common/arena-page.js";
import { closeDialog, find, openDialog, showText } from "../common/dom.js";
import { fieldOf, onSubmit, toggleField } from "../common/forms.js";
import { t } from "../common/i18n.js";
import { randomHex } from "../common/random.js";
import { confirmChange } from "./confirmation.js";
import { fetchRoster, fillMemberSelect } from "./picker.js";

/** @import {BoardResultResponse} from "../api-types.js" */
/** @import {Values} from "../common/forms.js" */
/** @typedef {{game: string, length: number}} MatchKind */

const form = /** @type {HTMLFormElement} */ (find("#result-form"));
/** @type {(values: Values) => Promise<unknown>} */
let send;
let remove = () => {};
/** @type {MatchKind | undefined} */
let usual;

/** Return today's date where the reader is, as a date field writes it. */
const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/**
 * Begin each new result with the game and length of this one.
 * @param {MatchKind | undefined} result
 */
export function setUsualMatch(result) {
  usual = result;
}

/**
 * Open the dialog for one of its three uses.
 * @param {"report" | "enter" | "correct"} use
 * @param {MatchKind | undefined} match
 * @param {(match: MatchKind, values: Values) => Promise<unknown>} save
 */
function open(use, match, save) {
  for (const name of ["opponent", "outcome"]) toggleField(form, name, use === "report");
  for (const name of ["winner", "loser"]) toggleField(form, name, use !== "report");
  toggleField(form, "date", use === "enter");
  find("#swap").hidden = use !== "correct";
  find("#delete-result").hidden = use !== "correct";
  find("#result-title").textContent = t(`club.${use}`);
  find("#result-line").textContent = t(`club.${use}.line`);
  find(".primary", form).textContent = t(use === "report" ? "club.send" : "club.save");
  showText(find(".problem", form), "");
  if (match) [fieldOf(form, "game").value, fieldOf(form, "length").value] = [match.game, String(match.length)];
  send = (values) => save({ game: values.game, length: Number(values.length) }, values);
  openDialog("result");
}

/**
 * Ask for a result of mine, for my opponent to confirm.
 * @param {string} mine my member's id
 */
export function reportResult(mine) {
  const key = randomHex();
  fetchRoster().then((members) => {
    form.reset();
    fillMemberSelect(
      fieldOf(form, "opponent"),
      members.filter(({ id }) => id !== mine),
    );
    open("report", usual, (match, { opponent, outcome }) => {
      const [winner, loser] = outcome === "won" ? [mine, opponent] : [opponent, mine];
      return requestJson("club/reports", { ...match, winner, loser, key });
    });
  }, showError);
}

/** Ask an organiser for any two members' result. */
export function enterResult() {
  const key = randomHex();
  fetchRoster().then((members) => {
    for (const name of ["winner", "loser"]) fillMemberSelect(fieldOf(form, name), members);
    Object.assign(fieldOf(form, "date"), { value: today(), max: today() });
    open("enter", usual, (match, { winner, loser, date }) => {
      const played_ms = date === today() ? null : Date.parse(`${date}T12:00`);
      return requestJson("club/results", { ...match, winner, loser, played_ms, key });
    });
  }, showError);
}

/**
 * Let an organiser correct or delete a casual result.
 * @param {BoardResultResponse} result
 * @param {() => unknown} changed
 */
export function correctResult(result, changed) {
  const path = `club/results/${result.casual_id}`;
  remove = () =>
    confirmChange(t("club.delete_result"), t("club.delete_result.line"), async () => {
      await requestJson(path, undefined, "DELETE");
      closeDialog("result");
      changed();
    });
  fetchRoster().then((members) => {
    const gone = [result.winner, result.loser]
      .filter(({ member }) => !members.some(({ id }) => id === member))
      .map(({ member, name }) => ({ id: member, name: name ?? t("club.unnamed") }));
    fillMemberSelect(fieldOf(form, "winner"), [...gone, ...members], result.winner.member);
    fillMemberSelect(fieldOf(form, "loser"), [...gone, ...members], result.loser.member);
    open("correct", result, (match, { winner, loser }) =>
      requestJson(path, { ...match, winner, loser }, "PUT").then(changed),
    );
  }, showError);
}

onSubmit(form, (values) => send(values).then(() => closeDialog("result")));
find("#delete-result").addEventListener("click", () => remove());
find("#swap").addEventListener("click", () => {
  const [winner, loser] = [fieldOf(form, "winner"), fieldOf(form, "loser")];
  [winner.value, loser.value] = [loser.value, winner.value];
});
