// A match, played again from its history.
import { getHistory, reasonOf } from "../common/api.js";
import { announce } from "../common/announcer.js";
import { diceOf, thrown } from "../board/rolls.js";
import { coachCommands } from "../analysis/tutor.js";
import { find, onClick, setIcon, tell } from "../common/dom.js";
import { bindKeys } from "../board/input/keys.js";
import { pace, watchSettings } from "../common/settings.js";
import { Furniture, matchId } from "./table-view.js";
import { MoveList, isListed } from "./move-list.js";
import { sayEntry, sayPosition } from "./descriptions.js";

/** @import {Entry, History, Match} from "../api-types.js" */
/** @import {Frame} from "./frames.js" */

const KEYS = { Home: ["first"], ArrowLeft: ["back"], Space: ["play"], ArrowRight: ["forward"], End: ["last"] };

/** @param {Match} match @param {Entry} entry @returns {Frame} */
function frameOf(match, entry) {
  const { side, dice, steps, sequence } = entry;
  const frame = { standing: entry, status: sayEntry(match, entry), scene: { pace: Math.min(pace(), 480) } };
  if (entry.kind !== "played" || !side) return frame;
  const scene = { ...frame.scene, mover: side, thrown: thrown(sequence, side, diceOf(dice), []), lastPlay: { side, steps } };
  return { ...frame, standing: { ...entry, turn: side }, roll: dice, scene };
}

/** @param {History} history */
function replay({ entries, view: match }) {
  const moments = entries.filter(isListed);
  let at = 0;
  let timer = 0;

  const show = (/** @type {Frame | null} */ preview = null) => furniture.show(match, preview ?? frameOf(match, moments[at]));
  const furniture = new Furniture(() => go(at));
  const moves = new MoveList(show, (entry) => go(moments.indexOf(entry)));
  for (const entry of entries) moves.add(match, entry);

  /** @param {number} to @param {boolean} [onwards] whether to keep going */
  function go(to, onwards = false) {
    at = Math.max(0, Math.min(moments.length - 1, to));
    clearTimeout(timer);
    timer = onwards && at < moments.length - 1 ? setTimeout(go, 500 + 2 * pace(), at + 1, true) : 0;
    setIcon(find('[data-action="play"]'), timer ? "pause" : "play");
    find("#board").ariaLabel = sayPosition(match, moments[at].checkers, "white");
    announce(sayEntry(match, moments[at]));
    moves.select(moments[at]);
    show();
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    first: () => go(0),
    back: () => go(at - 1),
    play: () => (timer ? go(at) : go((at + 1) % moments.length, true)),
    forward: () => go(at + 1),
    last: () => go(moments.length),
    ...coachCommands(matchId, () => moments[at].sequence),
  };
  onClick("action", (name) => commands[name]());
  bindKeys(KEYS, (name) => (commands[name](), true));
  watchSettings(show);
  tell(find("#banner"), "");
  go(0);
}

getHistory(matchId).then(replay, (failure) => {
  find("#table").classList.add("vacant");
  tell(find("#banner"), reasonOf(failure));
});
