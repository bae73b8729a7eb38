// Speaks to a screen reader, through the live region that every page has.
import { find, html } from "./dom.js";

const MESSAGES_KEPT = 12;

/**
 * Tell a screen reader this text.
 * @param {string} text
 */
export function announce(text) {
  const announcer = find("#announcer");
  announcer.append(html("p", {}, text));
  if (announcer.children.length > MESSAGES_KEPT) announcer.firstElementChild?.remove();
}
