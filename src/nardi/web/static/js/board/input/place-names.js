// Describes places and steps in words.
import { t } from "../../common/i18n.js";
import { BAR, OFF, PLACES, START } from "../position.js";

/** @import {Step} from "../position.js" */

/** @type {Record<number, string>} */
const PLACE_KEYS = { [OFF]: "place.off", [BAR]: "place.bar", [START]: "place.start" };

/**
 * Return a place's number, or its name if it is not a point.
 * @param {number} place
 */
export const placeName = (place) => (PLACE_KEYS[place] ? t(PLACE_KEYS[place]) : String(place));

/**
 * Describe steps for a screen reader.
 * @param {Step[]} steps
 */
export const describeSteps = (steps) =>
  steps
    .map(({ source, target, hit }) =>
      t(hit ? "say.hit" : "say.step", { source: placeName(source), target: placeName(target) }),
    )
    .join(", ");

/**
 * Describe the checkers on one place.
 * @param {number} place
 * @param {number} count
 */
export const describeStack = (place, count) => t("say.stack", { place: placeName(place), count });

/**
 * Describe all of a side's checkers, in its own numbering.
 * @param {string} name
 * @param {number[]} counts
 */
export function describeSide(name, counts) {
  const stacks = PLACES.filter((place) => counts[place]).reverse();
  return `${name}. ${stacks.map((place) => describeStack(place, counts[place])).join("; ")}.`;
}
