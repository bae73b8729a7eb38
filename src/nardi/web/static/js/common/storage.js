// Values kept in localStorage. Where the browser refuses to store them, they last until the page closes.

const PREFIX = "nardi.1.";
/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * Return a stored object, with defaults for the fields that it lacks.
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function loadStored(name, defaults) {
  try {
    return { ...defaults, ...JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "{}") };
  } catch {
    return { ...defaults };
  }
}

/**
 * Store an object under a name.
 * @param {string} name
 * @param {object} value
 */
export function saveStored(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/**
 * Delete a stored object.
 * @param {string} name
 */
export function removeStored(name) {
  if (!unsaved.delete(name)) localStorage.removeItem(PREFIX + name);
}
