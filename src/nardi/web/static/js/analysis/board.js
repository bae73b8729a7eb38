// The analysis board: any position, its best plays, its cube decision and how each roll fares.
import { call, getCatalogue, sitDown } from "../common/api.js";
import { other } from "../board/position.js";
import { fill, find, html, onClick } from "../common/dom.js";
import { equity } from "../common/format.js";
import { HAND_KEYS } from "../board/input/move-input.js";
import { bindKeys } from "../board/input/keys.js";
import { playName, rollDigits } from "../common/labels.js";
import { t } from "../common/i18n.js";
import { Editor, emptied } from "./position-editor.js";
import { HouseRules } from "./house-rules.js";
import { boardLink, readLink } from "./link.js";
import { Workbench, offerButtons } from "./position-board.js";
import { fillForm, form, readSetup, showSetup } from "./setup-form.js";
import { sharePosition } from "./share.js";
import { VerdictCard, chancesLine } from "./verdict.js";
import { complain, facts } from "./labels.js";

/** @import {Checkers, Side} from "../board/position.js" */
/** @import {Order, Position, Probabilities, Roll, Verdict} from "../coach/shapes.js" */

const KEYS = { ...HAND_KEYS, Space: ["confirm", "roll"], Enter: ["move", "confirm", "roll"] };
// How long a hand that is setting checkers must rest before the engine is asked.
const SETTLE = 350;
// An ID names its own stakes.
const BROUGHT = ["jacoby", "beaver", "automatic_doubles", "limit", "cube_limit", "crawford", "last_roll_draw"];
/** @type {Order} */
const OPENING = { query: {}, turn: "white" };

const house = new HouseRules(await getCatalogue(), { table: "international", wishes: {} }, changeRules);
let tool = "play";
let asking = 0;
let timer = 0;
/** Whether the board and the form hold a position that the server has accepted. */
let sound = false;
/** The play on the board that was last judged. */
let judged = "";
/** @type {Record<string, boolean>} */
let offered = {};

const bench = new Workbench(changed, () => run("confirm"));
const card = new VerdictCard(
  find("#verdict"),
  (overlay) => {
    if (tool !== "play") return;
    bench.overlay = overlay;
    bench.show();
  },
  (choice) => tool === "play" && bench.make(choice.steps),
);

function changed() {
  const { position, draft } = bench;
  if (!position) return;
  if (tool !== "play") offered = { clear: true, opening: true };
  else offered = draft ? { undo: draft.steps.length > 0, confirm: sound && draft.finished } : { roll: sound };
  offerButtons(offered);
  fill(find("#facts"), facts({ ...position, checkers: draft?.checkers ?? position.checkers }, "white"));
  const made = draft?.finished && draft.steps.length ? JSON.stringify(draft.steps) : "";
  if (made !== judged && sound) {
    judged = made;
    advise(position, asking).catch(complain);
  }
}

/** @param {Position} position @param {number} turn of asking; a later one makes the answer stale */
async function advise({ query, turn: side, ask, dice }, turn) {
  const made = judged;
  /** @type {Verdict | null} */
  const verdict = ask && (await call("coach/verdict", { query, turn: side, ask, made: made ? JSON.parse(made) : null }));
  if (turn !== asking || made !== judged) return;
  const answer = verdict?.cube.length && t(verdict.cube[1].equity > verdict.cube[2].equity + 1e-6 ? "analysis.then_pass" : "analysis.then_take");
  card.show(verdict, html("span", { class: `token ${side}` }), dice.length ? html("span", { class: "roll" }, rollDigits(dice)) : t("review.cube"), answer ? html("small", {}, answer) : null);
}

/** @param {Position} position @param {Roll[]} rolls */
function showRolls({ turn, rules, dice }, rolls) {
  /** @param {(roll: Roll) => number} of */
  const mean = (of) => rolls.reduce((sum, roll) => sum + roll.chance * of(roll), 0);
  const average = mean((roll) => roll.equity);
  const widest = Math.max(0.1, ...rolls.map((roll) => Math.abs(roll.equity - average)));
  const tiles = rolls.toSorted((a, b) => b.equity - a.equity).map((roll) => {
    const tile = html(
      "button",
      { type: "button", class: roll.equity < average ? "worse" : "better", "aria-pressed": String(rollDigits(roll.dice) === rollDigits(dice)) },
      html("strong", {}, rollDigits(roll.dice)),
      html("span", {}, equity(roll.equity)),
      html("small", {}, playName(roll.notation)),
    );
    tile.style.setProperty("--heat", `${(45 * Math.abs(roll.equity - average)) / widest}%`);
    tile.addEventListener("click", () => amend({ dice: roll.dice.join("") }));
    return html("li", {}, tile);
  });
  const names = /** @type {(keyof Probabilities)[]} */ (Object.keys(rolls[0].probabilities));
  const chances = /** @type {Probabilities} */ (Object.fromEntries(names.map((name) => [name, mean((roll) => roll.probabilities[name])])));
  fill(find("#outlook"), `${t(`side.${turn}`)}: ${t("review.equity")} ${equity(average)} · ${chancesLine(chances, Boolean(rules.options.mars))}`);
  fill(find("#rolls ol"), ...tiles);
  find("#rolls").hidden = false;
}

/** Nothing that was said of the last position holds any more. */
function unsettle() {
  clearTimeout(timer);
  [sound, judged] = [false, ""];
  find("#analysis").ariaBusy = "true";
  return (asking += 1);
}

/**
 * @param {Order} order @param {"push" | "replace"} [step] what it does to the browser's history
 * @param {Order | null} [instead] what to show if it is refused
 */
async function load(order, step = "replace", instead = bench.position ? null : OPENING) {
  const turn = unsettle();
  try {
    /** @type {Position} */
    const position = await call("coach/position", order);
    if (turn !== asking) return;
    history[`${step}State`](null, "", boardLink(position));
    complain();
    house.money = !position.length;
    house.adopt(position.rules);
    showSetup(position);
    sound = true;
    lay(position);
    const [rolls] = await Promise.all([call("coach/rolls", { query: position.query }), advise(position, turn)]);
    if (turn === asking) showRolls(position, rolls);
  } catch (failure) {
    if (turn !== asking) return;
    if (instead) await load(instead, "replace", null);
    else card.show(null), (find("#rolls").hidden = true), changed();
    complain(failure);
  } finally {
    if (turn === asking) find("#analysis").ariaBusy = "false";
  }
}

/** @param {Position} position */
function lay(position) {
  bench.set(position, tool === "play");
  bench.editor = tool === "play" ? null : editing(position);
  if (tool === "white" || tool === "black") bench.overlay = { mover: tool };
  bench.show();
}

/** @param {Position} position */
function editing(position) {
  /** @type {Side} */
  const side = tool === "white" || tool === "black" ? tool : position.turn;
  /** @param {(editor: Editor) => void} change */
  const edit = (change) => {
    const editor = new Editor(position.checkers, position.rules.layout);
    change(editor);
    place(editor.checkers);
  };
  return {
    isLive: () => true,
    /** @param {number} at @param {boolean} secondary */
    tap: (at, secondary) => edit((editor) => (secondary || tool === "remove" ? editor.remove(side, at) : editor.add(side, at))),
    /** @param {number} source @param {number} target */
    drop: (source, target) => edit((editor) => editor.move(side, source, target)),
  };
}

/** Show these checkers at once, and ask about them once the hand rests. @param {Checkers} checkers */
function place(checkers) {
  unsettle();
  if (bench.position) lay({ ...bench.position, checkers, graph: null });
  timer = setTimeout(amend, SETTLE, {});
}

/** @param {Record<string, unknown>} values for the form @param {Checkers | undefined} [checkers] @param {"push" | "replace"} [step] */
function amend(values, checkers = bench.position?.checkers, step = undefined) {
  fillForm(values);
  if (checkers) load(readSetup(checkers, house), step);
}

function changeRules() {
  const sameBoard = house.table.rules.layout === bench.position?.rules.layout;
  if (sameBoard) amend({});
  else amend({ dice: "", stake: 1, owner: "" }, house.table.checkers, "push");
}

/** @type {Record<string, (position: Position) => unknown>} */
const COMMANDS = {
  clear: () => place(emptied()),
  opening: () => place(house.table.checkers),
  roll: ({ rules }) => amend({ dice: Array.from({ length: rules.dice }, () => 1 + Math.floor(6 * Math.random())).join("") }),
  confirm: ({ turn }) => amend({ turn: other(turn), dice: "" }, bench.draft?.checkers, "push"),
  share: ({ query, turn }) => sharePosition("coach/position", { query, turn }),
  play_on: ({ query }) => sitDown("coach/matches", { query, level: /** @type {HTMLSelectElement} */ (find("#level")).value }).catch(complain),
};

/** Run a command if it can be run now, and say whether it could. @param {string} command */
function run(command) {
  const open = offered[command] ?? (sound && (command === "share" || command === "play_on"));
  if (!open || !COMMANDS[command] || !bench.position) return bench.hand.run(command);
  COMMANDS[command](bench.position);
  return true;
}

/** @param {string} text */
function paste(text) {
  const options = Object.fromEntries(Object.entries(house.stated).filter(([name]) => !BROUGHT.includes(name)));
  if (text.trim()) load({ query: { rules: house.table.rules.game, options, position: text }, turn: "white" }, "push", sound ? readLink(location.search) : null);
}

const pasted = /** @type {HTMLInputElement} */ (find("#paste input"));
find("#paste").addEventListener("submit", (event) => (event.preventDefault(), paste(pasted.value)));
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (target === pasted || !(target instanceof HTMLInputElement)) paste(clipboardData?.getData("text") ?? "");
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", () => amend({}));
find("#tools").addEventListener("change", ({ target }) => {
  tool = /** @type {HTMLInputElement} */ (target).value;
  if (bench.position) lay(bench.position);
});
onClick("action", run);
bindKeys(KEYS, run);
addEventListener("popstate", () => load(readLink(location.search)));
load(readLink(location.search));
