// A player's name as a link to their page, from which they can be challenged or muted.
import { html } from "./dom.js";
import { t } from "./i18n.js";
import { seatName } from "./labels.js";

/** @import {Match} from "./types.js" */
/** @import {Side} from "../board/position.js" */

/**
 * Make a player's name, as a link to their page if they have one.
 * @param {string | null} id
 * @param {string | null} name
 * @param {Record<string, string>} [attributes] of the link
 */
export function personLink(id, name, attributes) {
  const shown = html("bdi", {}, name ?? t("seat.guest"));
  return id ? html("a", { class: "person", href: `/players/${id}`, ...attributes }, shown) : shown;
}

/**
 * Make the name of whoever plays a side, as a link if the match is an online one and the side is not mine.
 * @param {Match} match
 * @param {Side} side
 */
export function seatLink(match, side) {
  const linked = match.terms.online && !match.mine.includes(side);
  // A slip of the finger must not take a player from the table while a clock runs.
  const atTable = location.pathname.startsWith("/play/");
  return personLink(
    linked ? match.seats[side].player : null,
    seatName(match, side),
    atTable ? { target: "_blank" } : {},
  );
}
