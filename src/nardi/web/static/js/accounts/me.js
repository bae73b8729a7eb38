// Who I am. Every page, and its tab's title, shows where it is my turn.
import { call } from "../common/api.js";
import { find, html, refill } from "../common/dom.js";
import { sound } from "../common/sounds.js";
import { t } from "../common/i18n.js";
import { follow } from "../common/socket.js";

/** @import {Me} from "../online/shapes.js" */

/** Null for one who is not even a guest yet. @type {Me | null} */
export let me = null;
/** @type {(() => void)[]} */
const watchers = [];
// A table shows its own turn.
const here = document.querySelector("#table:has(#chat)")?.getAttribute("data-match") ?? "";
let title = document.title;
let calls = 0;
let following = false;

/** @param {string} text the page's own title */
export function setTitle(text) {
  title = text;
  document.title = calls ? `(${calls}) ${title}` : title;
}

/** Call it now and after every change. @param {() => void} watcher */
export function watchMe(watcher) {
  watchers.push(watcher);
  watcher();
}

/** @param {{me: Me | null}} session */
export function become(session) {
  me = session.me;
  const turns = (me?.turns ?? []).filter(({ match }) => match !== here);
  const links = [
    ...turns.map(({ match, opponent, game }) => html("a", { href: `/play/${match}` }, html("strong", {}, t("turns.mine")), html("bdi", {}, opponent ?? t(`game.${game}`)))),
    ...(me?.invitations ?? []).map(({ id, host_name }) => html("a", { href: `/join/${id}` }, t("turns.challenge", { name: host_name ?? t("seat.guest") }))),
  ];
  if (links.length > calls) sound("offer");
  calls = links.length;
  refill(find("#turns"), ...links);
  find("#turns").hidden = !calls;
  setTitle(title);
  if (me && !following) {
    following = true;
    follow(`me/socket?at=${encodeURIComponent(here)}`, become, () => (following = false));
  }
  for (const watcher of watchers) watcher();
}

/** Settles once `me` is known. */
export const arrival = call("me").then(become, () => {});
