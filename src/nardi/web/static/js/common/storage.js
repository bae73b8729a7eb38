// Values kept in the browser. Where the browser refuses to store them, they last until the page closes.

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

/**
 * Return a value that this tab has stored, or null.
 * @param {string} name
 */
export function loadForTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Store a value for as long as this tab is open, if the browser allows it.
 * @param {string} name
 * @param {object | null} value
 */
export function saveForTab(name, value) {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
