// The drill of counting pips against the clock.
import { formatTenths } from "../analysis/labels.js";
import { decisionScene } from "../analysis/position-board.js";
import { Board } from "../board/board.js";
import { SIDES, pipCount } from "../board/position.js";
import { requestJson } from "../common/api.js";
import { showCoachError } from "../common/coach-page.js";
import { find, html, setChildren, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { watchSettings } from "../common/settings.js";

/** @import {SituationResponse} from "../api-types.js" */

const table = new URLSearchParams(location.search).get("table") ?? "international";
const form = /** @type {HTMLFormElement} */ (find("#count"));
const fields = SIDES.map((side) => /** @type {HTMLInputElement} */ (find(`[name=${side}]`)));
const [check, nextButton] = [find("#check"), find("#next")];
const board = new Board(find("#board"));
const session = { tried: 0, right: 0, seconds: 0 };
/** @type {SituationResponse | null} */
let spot = null;
let began = 0;

const draw = () => spot && board.show({ ...decisionScene(spot, "white"), cube: undefined, pace: 0 });

async function next() {
  spot = await requestJson(`notebook/drills/pips?${new URLSearchParams({ table })}`);
  showCoachError();
  draw();
  form.reset();
  for (const field of fields) field.readOnly = false;
  [check.hidden, nextButton.hidden, find("#task").hidden] = [false, true, true];
  // On a phone the keyboard would cover the board.
  if (matchMedia("(hover: hover)").matches) fields[0].focus();
  began = performance.now();
}

/**
 * Say whether the counts are right, and how long they took.
 * @param {SituationResponse} counted
 */
function judge({ checkers }) {
  const seconds = (performance.now() - began) / 1000;
  const pips = SIDES.map((side) => pipCount(checkers[side]));
  const right = fields.every((field, index) => field.valueAsNumber === pips[index]);
  session.tried += 1;
  session.right += Number(right);
  session.seconds += seconds;
  find("#task").className = `card task ${right ? "solved" : "failed"}`;
  setChildren(
    find("#task"),
    html("h2", {}, t(right ? "puzzles.solved" : "puzzles.failed")),
    html("p", {}, t("pips.answer", { white: pips[0], black: pips[1], seconds: formatTenths(seconds) })),
  );
  showText(find("#tally"), t("pips.tally", { ...session, seconds: formatTenths(session.seconds / session.tried) }));
  for (const field of fields) field.readOnly = true;
  [check.hidden, nextButton.hidden, find("#task").hidden] = [true, false, false];
  nextButton.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (spot && !check.hidden) judge(spot);
});
nextButton.addEventListener("click", () => next().catch(showCoachError));
watchSettings(draw);
next().catch(showCoachError);
