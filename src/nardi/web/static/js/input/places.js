// Places and steps in words.
import { BAR, OFF, START } from "../board/position.js";
import { t } from "../words.js";

/** @import {Step} from "../board/position.js" */

/** @type {Record<number, string>} */
const PLACE_KEYS = { [OFF]: "place.off", [BAR]: "place.bar", [START]: "place.start" };

/** @param {number} place */
export const placeName = (place) => (PLACE_KEYS[place] ? t(PLACE_KEYS[place]) : String(place));

/** @param {Step[]} steps */
export const sayStep = (steps) =>
  steps.map(({ source, target, hit }) => t(hit ? "say.hit" : "say.step", { source: placeName(source), target: placeName(target) })).join(", ");

/** @param {number} place @param {number} count */
export const sayStack = (place, count) => t("say.stack", { place: placeName(place), count });
