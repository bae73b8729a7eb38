// The reader's settings, kept in this browser and shared between its tabs.
import { loadStored, saveStored } from "./storage.js";

const DEFAULTS = {
  sound: true,
  numbers: true,
  pips: true,
  targets: true,
  mirrored: false,
  viewpoint: "mine",
  words: "auto",
  autoRoll: true,
  autoPlay: true,
  tutor: false,
  speed: "normal",
};

/** @type {Record<string, number>} */
const PACES = { slow: 850, normal: 480, fast: 240, instant: 0 };

export const settings = loadStored("settings", DEFAULTS);

/** Return how many milliseconds the computer takes over a step. */
export const pace = () => PACES[settings.speed] ?? PACES.normal;

/** @type {(() => void)[]} */
const watchers = [];

/**
 * Call a function after every change of the settings.
 * @param {() => void} watcher
 */
export const watchSettings = (watcher) => void watchers.push(watcher);

/**
 * Store these changes and notify the watchers.
 * @param {Record<string, string | boolean>} changes
 */
export function changeSettings(changes) {
  saveStored("settings", Object.assign(settings, changes));
  for (const watcher of watchers) watcher();
}

// Another tab has changed something.
addEventListener("storage", (event) => {
  if (!event.key?.endsWith(".settings")) return;
  Object.assign(settings, loadStored("settings", DEFAULTS));
  for (const watcher of watchers) watcher();
});
