// Which exercises have been solved, kept in this browser by name, so that lessons can grow.
import { loadStored, saveStored } from "../common/storage.js";

const saved = () => loadStored("lessons", /** @type {Record<string, unknown>} */ ({}));

/**
 * Return the names of a lesson's solved exercises.
 * @param {string} lesson
 * @returns {string[]}
 */
export function solvedIn(lesson) {
  const names = saved()[lesson];
  return Array.isArray(names) ? names : [];
}

/**
 * Record that an exercise is solved.
 * @param {string} lesson
 * @param {string} exercise
 */
export function markSolved(lesson, exercise) {
  saveStored("lessons", { ...saved(), [lesson]: [...new Set([...solvedIn(lesson), exercise])] });
}
