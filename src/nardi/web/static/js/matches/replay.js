// The page that replays a match from its history.
import { shareCommands } from "../analysis/share.js";
import { bindKeys } from "../board/input/keys.js";
import { diceOf, makeThrow } from "../board/rolls.js";
import { announce } from "../common/announcer.js";
import { errorMessage, getHistory } from "../common/api.js";
import { find, onClick, setIcon, showText } from "../common/dom.js";
import { chooseWords } from "../common/international.js";
import { pace, watchSettings } from "../common/settings.js";
import { describeEntry, describePosition } from "./descriptions.js";
import { MoveList, isListed } from "./move-list.js";
import { TableView, matchId } from "./table-view.js";

/** @import {HistoryResponse, LogEntryResponse} from "../api-types.js" */
/** @import {Match} from "../common/types.js" */
/** @import {Frame} from "./frames.js" */

const KEYS = { Home: ["first"], ArrowLeft: ["back"], Space: ["play"], ArrowRight: ["forward"], End: ["last"] };

/**
 * Return the frame that shows an entry.
 * @param {Match} match
 * @param {LogEntryResponse} entry
 * @returns {Frame}
 */
function frameOf(match, entry) {
  const { side, dice, steps, sequence } = entry;
  const frame = { standing: entry, status: describeEntry(match, entry), scene: { pace: Math.min(pace(), 480) } };
  if (entry.kind !== "played" || !side) return frame;
  const scene = {
    ...frame.scene,
    mover: side,
    thrown: makeThrow(sequence, side, diceOf(dice), []),
    lastPlay: { side, steps },
  };
  return { ...frame, standing: { ...entry, turn: side }, roll: dice, scene };
}

/**
 * Set up the replay, and show its first entry.
 * @param {HistoryResponse} history
 */
function replay({ entries, view: match }) {
  chooseWords(match.rules);
  const listed = entries.filter(isListed);
  let at = 0;
  let timer = 0;

  const show = (/** @type {Frame | null} */ preview = null) =>
    tableView.show(match, preview ?? frameOf(match, listed[at]));
  const tableView = new TableView(() => go(at));
  const moves = new MoveList(show, (entry) => go(listed.indexOf(entry)));
  for (const entry of entries) moves.add(match, entry);

  /**
   * Show the entry at an index.
   * @param {number} to
   * @param {boolean} [onwards] whether to keep going
   */
  function go(to, onwards = false) {
    at = Math.max(0, Math.min(listed.length - 1, to));
    clearTimeout(timer);
    timer = onwards && at < listed.length - 1 ? setTimeout(go, 500 + 2 * pace(), at + 1, true) : 0;
    setIcon(find('[data-action="play"]'), timer ? "pause" : "play");
    find("#board").ariaLabel = describePosition(match, listed[at].checkers, "white");
    announce(describeEntry(match, listed[at]));
    moves.select(listed[at]);
    show();
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    first: () => go(0),
    back: () => go(at - 1),
    play: () => (timer ? go(at) : go((at + 1) % listed.length, true)),
    forward: () => go(at + 1),
    last: () => go(listed.length),
    ...shareCommands(matchId, () => listed[at].sequence, true),
  };
  onClick("action", (name) => commands[name]());
  bindKeys(KEYS, (name) => {
    commands[name]();
    return true;
  });
  watchSettings(show);
  showText(find("#banner"), "");
  go(0);
}

getHistory(matchId).then(replay, (failure) => {
  find("#table").classList.add("vacant");
  showText(find("#banner"), errorMessage(failure));
});
