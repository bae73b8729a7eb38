// Shows a match's new entries one after another, slowly enough to follow. The real state never waits for it, and any
// input skips to the end.
import { ROLL_TIME } from "../board/dice.js";
import { diceOf, makeThrow } from "../board/rolls.js";
import { t } from "../common/i18n.js";
import { shortName } from "../common/labels.js";
import { pace } from "../common/settings.js";
import { playSound } from "../common/sounds.js";
import { describeEntry } from "../matches/descriptions.js";
import { openingThrow, partialPlayScene } from "../matches/frames.js";

/** @import {LogEntryResponse} from "../api-types.js" */
/** @import {Match} from "../common/types.js" */
/** @import {Frame} from "../matches/frames.js" */
/**
 * @typedef {object} Cue
 * @property {Frame} [frame] Shown for `hold` milliseconds.
 * @property {number} [duration]
 * @property {() => void} [sound]
 * @property {LogEntryResponse} [entry] Reported as shown once this cue is reached.
 */

/**
 * Return the time for dice to come to rest and be read.
 * @param {number} paces
 */
export const rollPause = (paces) => pace() && ROLL_TIME + paces * pace();

/**
 * Return the cues that show, step by step, a play that was not made at this board.
 * @param {Match} match
 * @param {LogEntryResponse} before
 * @param {LogEntryResponse} entry
 * @returns {Cue[]}
 */
function stepCues(match, before, entry) {
  const { steps, dice: roll } = entry;
  const side = entry.side ?? "white";
  const status = steps.length ? t("status.play", { name: shortName(match, side) }) : t("status.no_play");
  /**
   * Return the frame after some of the steps.
   * @param {number} count of steps made
   * @returns {Frame}
   */
  const frame = (count) => {
    const made = steps.slice(0, count);
    const scene = {
      ...partialPlayScene(match.rules, before, side, made),
      thrown: { ...makeThrow(before.sequence, side, diceOf(roll), made), still: true },
      lastPlay: { side, steps: made },
      pace: pace() * 0.85,
    };
    return { standing: before, status, roll, scene };
  };
  const moves = steps.map((step, index) => ({
    frame: frame(index + 1),
    duration: pace() * (step.hit ? 1.6 : 1.1),
    sound: () => playSound(step.hit ? "hit" : "step", pace() * 0.7),
  }));
  return [...moves, { frame: frame(steps.length), duration: pace() * (steps.length ? 0.4 : 2), entry }];
}

/**
 * Return the cues that show an entry.
 * @param {Match} match
 * @param {LogEntryResponse} before
 * @param {LogEntryResponse} entry
 * @param {boolean} seen whether this board has already shown the play
 * @returns {Cue[]}
 */
function cuesFor(match, before, entry, seen) {
  const { kind, side, dice, result } = entry;
  const byOthers = Boolean(side && !match.mine.includes(side));
  const entryFrame = { standing: entry, status: describeEntry(match, entry), scene: {} };
  const diceSound = () => playSound("dice");
  if (kind === "opening_rolled") {
    return [
      {
        entry,
        sound: diceSound,
        duration: rollPause(1.6),
        frame: { ...entryFrame, scene: { thrown: openingThrow(entry) } },
      },
    ];
  }
  if (kind === "rolled" && side) {
    const status = t("status.play", { name: shortName(match, side) });
    const frame = {
      standing: entry,
      status,
      roll: dice,
      scene: { thrown: makeThrow(entry.sequence, side, diceOf(dice), []) },
    };
    return [{ entry, sound: diceSound, frame, duration: byOthers ? rollPause(0.7) : 0 }];
  }
  if (kind === "played") return seen ? [{ entry }] : stepCues(match, before, entry);
  if (kind === "game_ended") {
    const lost = result?.winner && !match.mine.includes(result.winner);
    return [{ entry, sound: () => playSound(lost ? "lost" : "won"), frame: entryFrame, duration: pace() }];
  }
  const sound = ["raised", "beavered", "resignation_offered"].includes(kind) ? () => playSound("offer") : undefined;
  return [{ entry, sound, frame: entryFrame, duration: byOthers ? pace() * (sound ? 1.2 : 2.2) : 0 }];
}

export class Playback {
  /**
   * What is being shown in place of the current state, if anything.
   * @type {Frame | null}
   */
  frame = null;
  /** @type {Cue[]} */
  #queue = [];
  #timer = 0;
  #entryShown;
  #changed;

  /**
   * Create an empty queue.
   * @param {(entry: LogEntryResponse) => void} entryShown
   * @param {() => void} changed
   */
  constructor(entryShown, changed) {
    this.#entryShown = entryShown;
    this.#changed = changed;
  }

  /**
   * Queue the cues for an entry.
   * @param {Match} match
   * @param {LogEntryResponse} before
   * @param {LogEntryResponse} entry
   * @param {boolean} seen
   */
  add(match, before, entry, seen) {
    this.#queue.push(...cuesFor(match, before, entry, seen));
  }

  /** Go on with the queue, unless a cue is still being shown. */
  resume() {
    while (!this.frame && this.#queue.length) {
      const [{ frame, duration, sound, entry }] = this.#queue.splice(0, 1);
      sound?.();
      if (entry) this.#entryShown(entry);
      if (!frame || !duration) continue;
      this.frame = frame;
      this.#timer = setTimeout(() => {
        this.frame = null;
        this.resume();
      }, duration);
    }
    this.#changed();
  }

  /** Skip to the end of the queue. */
  skip() {
    clearTimeout(this.#timer);
    this.frame = null;
    for (const { entry } of this.#queue.splice(0)) if (entry) this.#entryShown(entry);
  }
}
