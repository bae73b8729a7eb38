// "Watch a game": it plays itself a step at a time, and waits for each caption to be read.
import { Board } from "../board/board.js";
import { ROLL_TIME } from "../board/dice.js";
import { bindKeys } from "../board/input/keys.js";
import { SIDES, afterSteps, pipCount } from "../board/position.js";
import { diceOf, makeThrow } from "../board/rolls.js";
import { announce } from "../common/announcer.js";
import { find, html, onClick, setChildren, setIcon } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { rollName } from "../common/labels.js";
import { pace, watchSettings } from "../common/settings.js";
import { playSound } from "../common/sounds.js";
import { pageData } from "./page-data.js";
import { describeCheckers, lessonScene } from "./scenes.js";
import "./start-game.js";

/** @import {CaptionedTurn} from "./page-data.js" */
/** @import {Layout} from "../board/position.js" */

const KEYS = { Home: ["first"], ArrowLeft: ["back"], Space: ["play"], ArrowRight: ["forward"], End: ["last"] };
// Milliseconds: an unhurried reader's, who must also look at the board.
const TIME_PER_LETTER = 55;
const TIME_PER_CAPTION = 900;

/** @type {{layout: Layout, moments: CaptionedTurn[]}} */
const { layout, moments } = pageData();
const last = moments.length - 1;
const board = new Board(find("#board"));
const seek = /** @type {HTMLInputElement} */ (find("#seek"));

let at = 0;
/** How many of this moment's steps have been shown. */
let made = 0;
let playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
let timer = 0;

function show() {
  const { side, dice, steps, cube } = moments[at];
  const shown = steps.slice(0, made);
  const checkers = side ? afterSteps(moments[at - 1].checkers, layout, side, shown) : moments[at].checkers;
  const play = side && { thrown: makeThrow(at, side, diceOf(dice), shown), lastPlay: { side, steps: shown } };
  board.show({ ...lessonScene(layout, { checkers, cube }), ...play, pace: pace() });
  find("#board").ariaLabel = describeCheckers(checkers);
  const who = side
    ? [
        html("span", { class: `token ${side}` }),
        t(`side.${side}`),
        dice.length > 0 && html("strong", {}, rollName(dice)),
      ]
    : [];
  const [white, black] = SIDES.map((each) => pipCount(checkers[each]));
  setChildren(find("#turn"), ...who, html("small", {}, t("learn.pips", { white, black })));
  setIcon(find('[data-action="play"]'), playing ? "pause" : "play");
}

/** Show the next step, or go on once the caption has had its time. */
function wait() {
  const { steps, caption } = moments[at];
  clearTimeout(timer);
  if (made < steps.length) timer = setTimeout(step, 1.5 * pace() + (made ? 0 : ROLL_TIME));
  else if (playing) timer = setTimeout(go, TIME_PER_CAPTION + TIME_PER_LETTER * caption.length, at + 1, true);
}

function step() {
  playSound(moments[at].steps[made].hit ? "hit" : "step", pace() * 0.7);
  made += 1;
  show();
  wait();
}

/**
 * Show the turn at an index.
 * @param {number} to
 * @param {boolean} stepwise whether to show the play being made, or only its end
 */
function go(to, stepwise) {
  at = Math.max(0, Math.min(last, to));
  const { caption, steps, dice } = moments[at];
  made = stepwise && pace() ? 0 : steps.length;
  playing &&= at < last;
  if (stepwise) playSound(dice.length ? "dice" : "offer");
  seek.value = String(at);
  find("#caption").textContent = caption;
  find("#finale").hidden = at < last;
  show();
  announce(caption);
  wait();
}

/**
 * Pause, and show the turn at an index.
 * @param {number} to
 */
function stepTo(to, stepwise = false) {
  playing = false;
  go(to, stepwise);
}

/** @type {Record<string, () => void>} */
const COMMANDS = {
  first: () => stepTo(0),
  back: () => stepTo(at - 1),
  forward: () => stepTo(at + 1, at < last),
  last: () => stepTo(last),
  play() {
    if (playing) return stepTo(at);
    playing = true;
    go(at < last ? at + 1 : 0, at < last);
  },
};

onClick("action", (name) => COMMANDS[name]());
bindKeys(KEYS, (name) => {
  COMMANDS[name]();
  return true;
});
seek.addEventListener("input", () => stepTo(Number(seek.value)));
document.addEventListener("visibilitychange", () => document.hidden && stepTo(at));
watchSettings(show);
go(0, false);
