// The analysis board's page: any position, its best plays, its cube decision and how each roll fares.
import { bindKeys } from "../board/input/keys.js";
import { MOVE_KEYS } from "../board/input/move-input.js";
import { otherSide } from "../board/position.js";
import { getCatalogue, requestJson, startMatch } from "../common/api.js";
import { offerButtons, showCoachError } from "../common/coach-page.js";
import { find, html, onClick, setChildren, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { chooseWords } from "../common/international.js";
import { rollDigits } from "../common/labels.js";
import { HouseRules } from "./house-rules.js";
import { scoreAndPips } from "./labels.js";
import { boardLink, readLink } from "./link.js";
import { PositionBoard } from "./position-board.js";
import { PositionEditor, emptyPosition } from "./position-editor.js";
import { showRolls } from "./roll-grid.js";
import { fillForm, form, readSetup, showSetup } from "./setup-form.js";
import { sharePosition } from "./share.js";
import { Toolbox } from "./tools/toolbox.js";
import { VerdictCard } from "./verdict.js";

/** @import {PositionRequest, PositionResponse, VerdictResponse} from "../api-types.js" */
/** @import {Checkers, Side} from "../board/position.js" */

const KEYS = { ...MOVE_KEYS, Space: ["confirm", "roll"], Enter: ["move", "confirm", "roll"] };
// How long the editing of a position must pause before the engine is asked.
const EDIT_DELAY = 350;
// Of a file that is dropped, in bytes. A saved position is far shorter.
const LONGEST_POSITION = 16384;
// An ID names its own stakes.
const OPTIONS_IN_IDS = ["jacoby", "beaver", "automatic_doubles", "limit", "cube_limit", "crawford", "last_roll_draw"];
/** @type {PositionRequest} */
const OPENING = { query: {}, turn: "white" };

const houseRules = new HouseRules(await getCatalogue(), { table: "international", wishes: {} }, changeRules);
let tool = "play";
let latestRequest = 0;
let timer = 0;
/** Whether the board and the form hold a position that the server has accepted. */
let accepted = false;
/** The play on the board that was last judged. */
let judged = "";
/** @type {Record<string, boolean>} */
let offered = {};

const positionBoard = new PositionBoard(changed, () => run("confirm"));
const card = new VerdictCard(
  find("#verdict"),
  (overlay) => {
    if (tool !== "play") return;
    positionBoard.overlay = overlay;
    positionBoard.show();
  },
  (choice) => tool === "play" && positionBoard.make(choice.steps),
);

const toolbox = new Toolbox(card.pointer);

function changed() {
  const { position, draft } = positionBoard;
  if (!position) return;
  if (tool !== "play") offered = { clear: true, opening: true };
  else offered = draft ? { undo: draft.steps.length > 0, confirm: accepted && draft.finished } : { roll: accepted };
  offerButtons(offered);
  setChildren(find("#facts"), scoreAndPips({ ...position, checkers: draft?.checkers ?? position.checkers }, "white"));
  const made = draft?.finished && draft.steps.length ? JSON.stringify(draft.steps) : "";
  if (made !== judged && accepted) {
    judged = made;
    advise(position, latestRequest).catch(showCoachError);
  }
}

/**
 * Fetch and show the engine's verdict on the position, and on the play that was made in it.
 * @param {PositionResponse} position
 * @param {number} requestNumber a later request makes the answer stale
 */
async function advise(position, requestNumber) {
  const { query, turn: side, ask, dice, raise_refusal } = position;
  const made = judged;
  /** @type {VerdictResponse | null} */
  const verdict =
    ask && (await requestJson("coach/verdict", { query, turn: side, ask, made: made ? JSON.parse(made) : null }));
  if (requestNumber !== latestRequest || made !== judged) return;
  showText(find("#no-raise"), ask || raise_refusal === "no_cube" ? "" : t(`error.${raise_refusal}`));
  card.show(
    verdict,
    html("span", { class: `token ${side}` }),
    dice.length ? html("span", { class: "roll" }, rollDigits(dice)) : t("review.cube"),
  );
  toolbox.show(position, verdict);
}

/** Discard what is known or awaited about the last position, and return the number of the next request. */
function invalidate() {
  clearTimeout(timer);
  [accepted, judged] = [false, ""];
  find("#analysis").ariaBusy = "true";
  latestRequest += 1;
  return latestRequest;
}

/**
 * Have the server check a position, then show and analyse it.
 * @param {PositionRequest} request
 * @param {"push" | "replace"} [step] what it does to the browser's history
 * @param {PositionRequest | null} [instead] what to show if it is refused
 */
async function load(request, step = "replace", instead = positionBoard.position ? null : OPENING) {
  const requestNumber = invalidate();
  try {
    /** @type {PositionResponse} */
    const position = await requestJson("coach/position", request);
    if (requestNumber !== latestRequest) return;
    history[`${step}State`](null, "", boardLink(position));
    showCoachError();
    chooseWords(position.rules);
    houseRules.money = !position.length;
    houseRules.showRules(position.rules);
    showSetup(position);
    accepted = true;
    showPosition(position);
    const [rolls] = await Promise.all([
      requestJson("coach/rolls", { query: position.query }),
      advise(position, requestNumber),
    ]);
    if (requestNumber === latestRequest) showRolls(position, rolls, (dice) => amend({ dice: dice.join("") }));
  } catch (failure) {
    if (requestNumber !== latestRequest) return;
    if (instead) await load(instead, "replace", null);
    else {
      card.show(null);
      toolbox.show(null, null);
      find("#rolls").hidden = find("#no-raise").hidden = true;
      changed();
    }
    showCoachError(failure);
  } finally {
    if (requestNumber === latestRequest) find("#analysis").ariaBusy = "false";
  }
}

/**
 * Put a position on the board, for the tool that is chosen.
 * @param {PositionResponse} position
 */
function showPosition(position) {
  positionBoard.set(position, tool === "play");
  positionBoard.editor = tool === "play" ? null : editGestures(position);
  if (tool === "white" || tool === "black") positionBoard.overlay = { mover: tool };
  positionBoard.show();
}

/**
 * Return the handlers that edit a position by taps and drags.
 * @param {PositionResponse} position
 */
function editGestures(position) {
  /** @type {Side} */
  const side = tool === "white" || tool === "black" ? tool : position.turn;
  /**
   * Change the position's checkers, or say why they cannot be changed.
   * @param {(editor: PositionEditor) => void} change
   */
  const edit = (change) => {
    const editor = new PositionEditor(position.checkers, position.rules.layout);
    change(editor);
    if (editor.refusal) positionBoard.toast(t(editor.refusal));
    else setCheckers(editor.checkers);
  };
  return {
    isLive: () => true,
    /**
     * Add or remove a checker.
     * @param {number} at
     * @param {boolean} secondary
     */
    tap: (at, secondary) =>
      edit((editor) => (secondary || tool === "remove" ? editor.remove(side, at) : editor.add(side, at))),
    /**
     * Move a checker.
     * @param {number} source
     * @param {number} target
     */
    drop: (source, target) => edit((editor) => editor.move(side, source, target)),
  };
}

/**
 * Show these checkers at once, and analyse them once the editing pauses.
 * @param {Checkers} checkers
 */
function setCheckers(checkers) {
  invalidate();
  if (positionBoard.position) showPosition({ ...positionBoard.position, checkers, graph: null });
  timer = setTimeout(amend, EDIT_DELAY, {});
}

/**
 * Change fields of the form, and load the position that results.
 * @param {Record<string, unknown>} values for the form
 * @param {Checkers | undefined} [checkers]
 * @param {"push" | "replace"} [step]
 */
function amend(values, checkers = positionBoard.position?.checkers, step = undefined) {
  fillForm(values);
  if (checkers) load(readSetup(checkers, houseRules), step);
}

function changeRules() {
  const sameBoard = houseRules.table.rules.layout === positionBoard.position?.rules.layout;
  if (sameBoard) amend({});
  else amend({ dice: "", stake: 1, owner: "" }, houseRules.table.checkers, "push");
}

/** @type {Record<string, (position: PositionResponse) => unknown>} */
const COMMANDS = {
  clear: () => setCheckers(emptyPosition()),
  opening: () => setCheckers(houseRules.table.checkers),
  roll: ({ rules }) =>
    amend({ dice: Array.from({ length: rules.dice }, () => 1 + Math.floor(6 * Math.random())).join("") }),
  confirm: ({ turn }) => amend({ turn: otherSide(turn), dice: "" }, positionBoard.draft?.checkers, "push"),
  share: ({ query, turn }) => sharePosition("coach/position", { query, turn }),
  play_on: ({ query }) =>
    startMatch("coach/matches", { query, level: /** @type {HTMLSelectElement} */ (find("#level")).value }).catch(
      showCoachError,
    ),
};

/**
 * Run a command if it can be run now, and return whether it could.
 * @param {string} command
 */
function run(command) {
  const open = offered[command] ?? (accepted && (command === "share" || command === "play_on"));
  if (!open || !COMMANDS[command] || !positionBoard.position) return positionBoard.moveInput.run(command);
  COMMANDS[command](positionBoard.position);
  return true;
}

/**
 * Load a pasted position, an ID or the text of a saved position.
 * @param {string} text
 */
function paste(text) {
  const options = Object.fromEntries(
    Object.entries(houseRules.stated).filter(([name]) => !OPTIONS_IN_IDS.includes(name)),
  );
  if (text.trim())
    load(
      { query: { rules: houseRules.table.rules.game, options, position: text }, turn: "white" },
      "push",
      accepted ? readLink(location.search) : null,
    );
}

const pasted = /** @type {HTMLInputElement} */ (find("#paste input"));
find("#paste").addEventListener("submit", (event) => {
  event.preventDefault();
  paste(pasted.value);
});
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (target === pasted || !(target instanceof HTMLInputElement)) paste(clipboardData?.getData("text") ?? "");
});
document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  file.slice(0, LONGEST_POSITION).text().then(paste, showCoachError);
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", () => amend({}));
find("#tools").addEventListener("change", ({ target }) => {
  tool = /** @type {HTMLInputElement} */ (target).value;
  if (positionBoard.position) showPosition(positionBoard.position);
});
onClick("action", run);
bindKeys(KEYS, run);
addEventListener("popstate", () => load(readLink(location.search)));
load(readLink(location.search));
