// The current player. Every page, and its tab's title, shows where it is their turn.
import { requestJson } from "../common/api.js";
import { find, html, updateChildren } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { subscribe } from "../common/socket.js";
import { playSound } from "../common/sounds.js";

/** @import {MeResponse} from "../api-types.js" */

/**
 * Null for one who is not even a guest yet.
 * @type {MeResponse | null}
 */
export let me = null;
/** @type {(() => void)[]} */
const watchers = [];
// A table shows its own turn.
const currentMatch = document.querySelector("#table:has(#chat)")?.getAttribute("data-match") ?? "";
let title = document.title;
let waitingCount = 0;
let subscribed = false;

/**
 * Set the tab's title, after the number of turns and invitations that are waiting.
 * @param {string} text the page's own title
 */
export function setTitle(text) {
  title = text;
  document.title = waitingCount ? `(${waitingCount}) ${title}` : title;
}

/**
 * Call a function now, and after every change of `me`.
 * @param {() => void} watcher
 */
export function watchMe(watcher) {
  watchers.push(watcher);
  watcher();
}

/**
 * Take the server's latest word on who I am, and show my turns and invitations.
 * @param {{me: MeResponse | null}} session
 */
export function setMe(session) {
  me = session.me;
  const turns = (me?.turns ?? []).filter(({ match }) => match !== currentMatch);
  const links = [
    ...turns.map(({ match, opponent, game }) =>
      html(
        "a",
        { href: `/play/${match}` },
        html("strong", {}, t("turns.mine")),
        html("bdi", {}, opponent ?? t(`game.${game}`)),
      ),
    ),
    ...(me?.invitations ?? []).map(({ id, host_name }) =>
      html("a", { href: `/join/${id}` }, t("turns.challenge", { name: host_name ?? t("seat.guest") })),
    ),
  ];
  if (links.length > waitingCount) playSound("offer");
  waitingCount = links.length;
  updateChildren(find("#turns"), ...links);
  find("#turns").hidden = !waitingCount;
  setTitle(title);
  if (me && !subscribed) {
    subscribed = true;
    subscribe(`me/socket?at=${encodeURIComponent(currentMatch)}`, setMe, () => (subscribed = false));
  }
  for (const watcher of watchers) watcher();
}

/** Settles once `me` is known. */
export const meLoaded = requestJson("me").then(setMe, () => {});
