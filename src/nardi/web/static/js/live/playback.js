// Shows what has happened at a pace that can be followed. The true state never waits for it: any
// input hurries it to the end.
import { TUMBLE } from "../board/dice.js";
import { diceOf, thrown } from "../board/rolls.js";
import { shortName } from "../common/labels.js";
import { pace } from "../common/settings.js";
import { sound } from "../common/sounds.js";
import { t } from "../common/i18n.js";
import { openingThrow, partWay } from "../matches/frames.js";
import { sayEntry } from "../matches/descriptions.js";

/** @import {Entry, Match} from "../api-types.js" */
/** @import {Frame} from "../matches/frames.js" */
/**
 * @typedef {object} Beat
 * @property {Frame} [frame] Shown for `hold` milliseconds.
 * @property {number} [hold]
 * @property {() => void} [noise]
 * @property {Entry} [entry] Told once this beat is reached.
 */

/** Time for dice to come to rest and be read. @param {number} paces */
export const afterTumble = (paces) => pace() && TUMBLE + paces * pace();

/** A play that was not made at this board, step by step. @param {Match} match @param {Entry} before @param {Entry} entry @returns {Beat[]} */
function stepBeats(match, before, entry) {
  const { steps, dice: roll } = entry;
  const side = entry.side ?? "white";
  const status = steps.length ? t("status.play", { name: shortName(match, side) }) : t("status.no_play");
  /** @param {number} count of steps made @returns {Frame} */
  const frame = (count) => {
    const made = steps.slice(0, count);
    const scene = {
      ...partWay(match.rules, before, side, made),
      thrown: { ...thrown(before.sequence, side, diceOf(roll), made), still: true },
      lastPlay: { side, steps: made },
      pace: pace() * 0.85,
    };
    return { standing: before, status, roll, scene };
  };
  const moves = steps.map((step, index) => ({
    frame: frame(index + 1),
    hold: pace() * (step.hit ? 1.6 : 1.1),
    noise: () => sound(step.hit ? "hit" : "step", pace() * 0.7),
  }));
  return [...moves, { frame: frame(steps.length), hold: pace() * (steps.length ? 0.4 : 2), entry }];
}

/** @param {Match} match @param {Entry} before @param {Entry} entry @param {boolean} seen whether this board has already shown the play @returns {Beat[]} */
function beats(match, before, entry, seen) {
  const { kind, side, dice, result } = entry;
  const byOthers = Boolean(side && !match.mine.includes(side));
  const told = { standing: entry, status: sayEntry(match, entry), scene: {} };
  const rattle = () => sound("dice");
  if (kind === "opening_rolled") {
    return [{ entry, noise: rattle, hold: afterTumble(1.6), frame: { ...told, scene: { thrown: openingThrow(entry) } } }];
  }
  if (kind === "rolled" && side) {
    const status = t("status.play", { name: shortName(match, side) });
    const frame = { standing: entry, status, roll: dice, scene: { thrown: thrown(entry.sequence, side, diceOf(dice), []) } };
    return [{ entry, noise: rattle, frame, hold: byOthers ? afterTumble(0.7) : 0 }];
  }
  if (kind === "played") return seen ? [{ entry }] : stepBeats(match, before, entry);
  if (kind === "game_ended") {
    const lost = result?.winner && !match.mine.includes(result.winner);
    return [{ entry, noise: () => sound(lost ? "lost" : "won"), frame: told, hold: pace() }];
  }
  const noise = ["raised", "beavered", "resignation_offered"].includes(kind) ? () => sound("offer") : undefined;
  return [{ entry, noise, frame: told, hold: byOthers ? pace() * (noise ? 1.2 : 2.2) : 0 }];
}

export class Narrator {
  /** What is being shown in place of the present, if anything. @type {Frame | null} */
  frame = null;
  /** @type {Beat[]} */
  #queue = [];
  #timer = 0;
  #tell;
  #changed;

  /** @param {(entry: Entry) => void} tell @param {() => void} changed */
  constructor(tell, changed) {
    this.#tell = tell;
    this.#changed = changed;
  }

  /** @param {Match} match @param {Entry} before @param {Entry} entry @param {boolean} seen */
  add(match, before, entry, seen) {
    this.#queue.push(...beats(match, before, entry, seen));
  }

  /** Go on with what has been added, unless a beat is still being held. */
  resume() {
    while (!this.frame && this.#queue.length) {
      const [{ frame, hold, noise, entry }] = this.#queue.splice(0, 1);
      noise?.();
      if (entry) this.#tell(entry);
      if (!frame || !hold) continue;
      this.frame = frame;
      this.#timer = setTimeout(() => {
        this.frame = null;
        this.resume();
      }, hold);
    }
    this.#changed();
  }

  hurry() {
    clearTimeout(this.#timer);
    this.frame = null;
    for (const { entry } of this.#queue.splice(0)) if (entry) this.#tell(entry);
  }
}
