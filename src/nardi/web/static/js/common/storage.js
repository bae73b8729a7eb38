// What this browser remembers. Where it may not store anything, it remembers until the page closes.

const PREFIX = "nardi.1.";
/** @type {Map<string, string>} */
const unsaved = new Map();

/** @template {object} T @param {string} name @param {T} defaults @returns {T} */
export function loadStored(name, defaults) {
  try {
    return { ...defaults, ...JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "{}") };
  } catch {
    return { ...defaults };
  }
}

/** @param {string} name @param {object} value */
export function saveStored(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/** @param {string} name */
export function removeStored(name) {
  if (!unsaved.delete(name)) localStorage.removeItem(PREFIX + name);
}
