// The page on which a match is transcribed: joins the session to the board, the buttons and the keys.
import { PositionBoard } from "../analysis/position-board.js";
import { downloadMatch } from "../analysis/share.js";
import { bindKeys } from "../board/input/keys.js";
import { faceOf } from "../board/input/typed-dice.js";
import { otherSide } from "../board/position.js";
import { getCatalogue, requestJson } from "../common/api.js";
import { offerButtons, showCoachError } from "../common/coach-page.js";
import { makeButton, openTemporaryDialog } from "../common/dialogs.js";
import { closeDialog, find, html, onClick, openDialog } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { chooseWords } from "../common/international.js";
import { raiseName } from "../common/labels.js";
import { FreeMoves } from "./free-moves.js";
import { HeadingForm } from "./heading-form.js";
import { nameOf, titleOf } from "./labels.js";
import { SheetSession } from "./session.js";
import { showSheet } from "./sheet-view.js";

/** @import {PositionResponse} from "../api-types.js" */
/** @import {Move} from "../board/position.js" */

const FACES = [1, 2, 3, 4, 5, 6];
const SIMPLE_KINDS = /** @type {const} */ (["tie", "raise", "take", "pass", "beaver"]);
const KEYS = {
  ...Object.fromEntries(FACES.map((face) => [`Digit${face}`, [`die${face}`]])),
  Enter: ["confirm"],
  ArrowUp: ["better"],
  ArrowDown: ["worse"],
  ArrowLeft: ["back"],
  ArrowRight: ["forward"],
  Space: ["type"],
  KeyS: ["starter"],
  KeyD: ["raise"],
  KeyT: ["take"],
  KeyP: ["pass"],
  KeyB: ["beaver"],
  KeyX: ["resign"],
  KeyI: ["illegal"],
  KeyU: ["undo"],
  Backspace: ["undo"],
  Insert: ["insert"],
  KeyA: ["insert"],
  Delete: ["delete"],
  KeyK: ["keep"],
  KeyN: ["misfit"],
  End: ["end"],
  Escape: ["end"],
  KeyR: ["review"],
  Slash: ["help"],
};

const page = find("#sheet");
const path = `transcriptions/${encodeURIComponent(page.dataset.transcription ?? "")}`;
const typed = /** @type {HTMLInputElement} */ (find("#typed input"));
const board = new PositionBoard(showButtons, () => run("confirm"));
/** @type {SheetSession} */
let session;
/** @type {HeadingForm} */
let headingForm;
/** @type {FreeMoves | null} */
let freeMoves = null;
/**
 * What the board was last set up for, so that a play in the making outlasts other changes.
 * @type {unknown[]}
 */
let onBoard = [];
/**
 * A typist is faster than the server, so each key waits for those before it.
 * @type {(() => unknown)[]}
 */
const waiting = [];

/**
 * Do some work after all that was asked for earlier. If it fails, what was typed after it is dropped.
 * @param {() => unknown} work
 */
async function enqueue(work) {
  if (waiting.push(work) > 1) return;
  page.ariaBusy = "true";
  for (; waiting.length; waiting.shift()) {
    try {
      await waiting[0]();
    } catch (failure) {
      await reportFailure(failure);
      waiting.length = 1;
    }
    if (session) render();
  }
  page.ariaBusy = "false";
  find("#saved").textContent = session && find("#problem").hidden ? t("transcribe.saved") : "";
}

/**
 * Show why a request failed. If another tab has changed the sheet, show that tab's work.
 * @param {unknown} failure
 */
async function reportFailure(failure) {
  const isStale = failure instanceof Error && failure.cause === "stale";
  if (!isStale) return showCoachError(failure);
  // A dialog with no button in focus, so that a typist who is looking at the sheet does not type on past it.
  const line = html("p", { tabindex: -1 }, t("transcribe.changed"));
  openTemporaryDialog(titleOf(session.sheet), line);
  line.focus();
  await session.refresh().catch(showCoachError);
}

/**
 * Return the position at the session's place, before any roll.
 * @returns {PositionResponse}
 */
function positionBeforeRoll() {
  const { state, side, sheet } = session;
  const unknown = { query: {}, dice: [], graph: null, raise_refusal: null, xgid: null, gnu_id: null };
  return { ...state, ...unknown, turn: state.turn ?? side, rules: sheet.heading.rules, length: sheet.heading.length };
}

/** Return the play that the board draws as arrows: the chosen one, or else the one that is entered. */
function arrows() {
  const { ranking, chosen, entry, side } = session;
  const entered = entry?.side === side && (ranking || !session.dice.length) ? entry.legs : [];
  return ranking?.plays[chosen]?.steps ?? entered.map(([source, target]) => ({ source, target }));
}

function render() {
  const { ranking, illegal, state, side, sheet } = session;
  chooseWords(sheet.heading.rules);
  const wanted = [ranking ?? state, illegal, side];
  if (wanted.some((part, at) => part !== onBoard[at])) {
    onBoard = wanted;
    board.editor = freeMoves = ranking && illegal ? new FreeMoves(ranking.position, render) : null;
    board.set(ranking?.position ?? positionBeforeRoll(), !illegal);
  }
  board.overlay = freeMoves
    ? { checkers: freeMoves.checkers, lit: freeMoves.picked === null ? [] : [freeMoves.picked] }
    : { arrows: arrows() };
  board.show();
  showSheet(session);
}

/**
 * Return the checkers' moves that Done would enter, or nothing if there is no whole play.
 * @returns {Move[] | undefined}
 */
function chosenPlay() {
  const { draft } = board;
  if (freeMoves) return freeMoves.steps;
  if (draft?.steps.length) return draft.finished ? draft.steps : undefined;
  return session.ranking?.plays[session.chosen]?.steps;
}

/** Return the buttons to show, each with whether it can be pressed. */
function offered() {
  const { state, entry, dice, illegal, isOpening, sheet, index } = session;
  const kinds = illegal ? [...state.legal, ...state.illegal] : state.legal;
  const mayRoll = kinds.includes("roll");
  const begun = Boolean(freeMoves?.steps.length || board.draft?.steps.length);
  const ready = sheet.progress.entries > 0 && !sheet.progress.misfits;
  return {
    ...Object.fromEntries(FACES.map((face) => [`die${face}`, mayRoll])),
    ...Object.fromEntries(SIMPLE_KINDS.filter((kind) => kinds.includes(kind)).map((kind) => [kind, true])),
    ...(isOpening ? { starter: true } : kinds.includes("resign") && { resign: true }),
    ...((mayRoll || state.illegal.length > 0) && { illegal: true }),
    ...(entry && { insert: true, delete: true }),
    ...(entry?.misfit && entry.recordable && { keep: true }),
    ...(entry?.misfit && index + 1 < sheet.entries.length && { delete_rest: true }),
    ...(!session.isAtEnd && { end: true }),
    ...(sheet.progress.misfits > 0 && { misfit: true }),
    confirm: Boolean(chosenPlay()) || (!dice.length && kinds.includes("closed_out")),
    undo: begun || (dice.length > 0 && !entry) || session.canUndo,
    download: ready,
    review: ready,
  };
}

function showButtons() {
  const { sheet, state, illegal } = session;
  offerButtons(offered());
  find("[data-action=raise] span").textContent = raiseName(sheet.heading.rules, state.next_stake);
  find("[data-action=misfit]").textContent = t("transcribe.misfits", { count: sheet.progress.misfits });
  find("[data-action=illegal]").ariaPressed = String(illegal);
  find("[data-action=review]").classList.toggle("primary", sheet.progress.finished);
}

/**
 * Enter the roll with a play.
 * @param {Move[]} moves
 */
const enterPlay = (moves) =>
  session.enter({ kind: "roll", dice: session.dice, legs: moves.map(({ source, target }) => [source, target]) });

/**
 * Enter a die. An opening roll of one die each cannot be a double.
 * @param {number} face
 */
function enterDie(face) {
  const { dice, isOpening, sheet } = session;
  const isTie = isOpening && sheet.heading.rules.options.opening === "played" && dice.join() === String(face);
  if (!isTie) return session.addDie(face);
  session.setDice([]);
  if (session.state.legal.includes("tie")) return session.enter({ kind: "tie" });
  throw new Error(t("transcribe.opening_double"));
}

/**
 * Choose the play above or below the chosen one.
 * @param {1 | -1} direction
 */
function choose(direction) {
  const count = session.ranking?.plays.length ?? 0;
  board.draft?.clear();
  session.chosen = Math.max(0, Math.min(session.chosen + direction, count - 1));
}

/**
 * Go to the entry before or after this place, in another game if need be.
 * @param {1 | -1} direction
 */
function step(direction) {
  const { game, games } = session.sheet;
  const index = session.index + direction;
  const last = games[game - 1].entries - Number(games[game - 1].over && game < games.length);
  if (index < 0) return game > 1 && session.goTo(game - 1, Math.max(games[game - 2].entries - 1, 0));
  return index > last && game < games.length ? session.goTo(game + 1, 0) : session.goTo(game, index);
}

/** Ask who resigned, and what for. */
function askResignation() {
  const { heading } = session.sheet;
  const { mars, koks } = heading.rules.options;
  const wins = /** @type {const} */ (["oin", "mars", "koks"]).slice(0, mars ? (koks ? 3 : 2) : 1);
  const groups = [session.side, otherSide(session.side)].map((side) => {
    const title = t("transcribe.resigns", { name: nameOf(heading, side) });
    const buttons = wins.map((win) =>
      makeButton(t(`win.${win}`), () => {
        dialog.close();
        enqueue(() => session.enter({ kind: "resign", side, win }));
      }),
    );
    const choices = html("div", { class: "choices", role: "group", "aria-label": title }, ...buttons);
    return html("div", { class: "resigning", "data-side": side }, html("p", {}, title), choices);
  });
  const dialog = openTemporaryDialog(t("action.resign"), ...groups);
  find(".choices button", dialog).focus();
}

/** Take back a checker, or else the dice, or else the latest edit. */
function undo() {
  if (freeMoves?.steps.pop() || board.moveInput.run("undo")) return;
  const { dice, entry } = session;
  return dice.length && !entry ? session.setDice(dice.slice(0, -1)) : session.undo();
}

/**
 * What the buttons and keys do. One that has a button runs only while that is offered.
 * @type {Record<string, () => unknown>}
 */
const COMMANDS = {
  ...Object.fromEntries(SIMPLE_KINDS.map((kind) => [kind, () => session.enter({ kind })])),
  confirm() {
    const moves = chosenPlay();
    return moves ? enterPlay(moves) : session.enter({ kind: "closed_out" });
  },
  starter() {
    session.starter = otherSide(session.starter);
    session.setDice(session.dice);
  },
  illegal: () => (session.illegal = !session.illegal),
  insert() {
    session.inserting = true;
    session.setDice([]);
  },
  delete: () => session.remove(1),
  delete_rest: () => session.remove(session.sheet.entries.length - session.index),
  keep: () => session.keep(),
  misfit() {
    const { game, index } = session.nextMisfit ?? session.misfits[0];
    return session.goTo(game, index);
  },
  end: () => session.goTo(),
  resign: askResignation,
  undo,
  download: () => downloadMatch(path),
  review: async () => location.assign(`/coach/review/${(await requestJson(`${path}/review`, {})).id}`),
};

/** @type {Record<string, () => unknown>} */
const COMMANDS_WITHOUT_BUTTONS = {
  better: () => choose(-1),
  worse: () => choose(1),
  back: () => step(-1),
  forward: () => step(1),
  help: () => openDialog("help"),
  details() {
    headingForm.fill(session.sheet.heading);
    openDialog("heading");
  },
};

/**
 * Run a command when its turn comes, if it can be run then.
 * @param {string} command
 */
function run(command) {
  // At once, or the digits of the play would be taken for dice.
  if (command === "type") typed.focus({ preventScroll: true });
  else if (session)
    enqueue(async () => {
      if (["confirm", "better", "worse"].includes(command)) await session.awaitRanking();
      const isOffered = /** @type {Record<string, boolean>} */ (offered())[command];
      if (isOffered) showCoachError();
      if (isOffered && faceOf(command)) return enterDie(faceOf(command));
      return (isOffered ? COMMANDS : COMMANDS_WITHOUT_BUTTONS)[command]?.();
    });
  return true;
}

/**
 * Enter the roll with a play as it was typed. If that fails, the text is given back.
 * @param {string} text
 */
async function enterTyped(text) {
  try {
    if (!session.hasRoll) throw new Error(t("transcribe.dice_first"));
    showCoachError();
    await session.enter({ kind: "roll", dice: session.dice }, text);
  } catch (failure) {
    typed.value = text;
    const isUnreadable = failure instanceof Error && failure.cause === "invalid";
    throw isUnreadable ? new Error(t("transcribe.unreadable", { text })) : failure;
  }
}

async function start() {
  const [sheet, catalogue] = await Promise.all([requestJson(path), getCatalogue()]);
  session = new SheetSession(sheet, (failure) => (failure ? enqueue(() => Promise.reject(failure)) : render()));
  headingForm = new HeadingForm(catalogue, async (heading) => {
    await session.changeHeading(heading).catch(async (failure) => {
      if (failure.cause === "stale") await session.refresh();
      throw failure.cause === "stale" ? new Error(t("transcribe.changed")) : failure;
    });
    closeDialog("heading");
    render();
  });
  page.hidden = false;
}

onClick("action", run);
onClick("entry", (index) => enqueue(() => session.goTo(session.sheet.game, Number(index))));
onClick("play", (at) => {
  const { ranking } = session;
  // A second tap must not enter a play of the roll that comes next.
  enqueue(() => ranking && ranking === session.ranking && enterPlay(ranking.plays[Number(at)].steps));
});
bindKeys(KEYS, run);
find("#game").addEventListener("change", ({ target }) => {
  const picker = /** @type {HTMLSelectElement} */ (target);
  const game = Number(picker.value);
  picker.blur();
  enqueue(() => session.goTo(game, 0));
});
find("#typed").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = typed.value.trim();
  typed.value = "";
  typed.blur();
  if (text) enqueue(() => enterTyped(text));
  else run("confirm");
});
typed.addEventListener("focus", () => typed.select());
typed.addEventListener("keydown", ({ key }) => key === "Escape" && typed.blur());
document.addEventListener("visibilitychange", () => session && !document.hidden && enqueue(() => session.refresh()));
addEventListener("beforeunload", (event) => waiting.length > 1 && event.preventDefault());
enqueue(start);
