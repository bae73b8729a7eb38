// The log of organisers' acts.
import { find, html } from "../common/dom.js";
import { formatDateTime } from "../common/format.js";
import { t } from "../common/i18n.js";
import { showPagedList } from "../common/paged-list.js";

/** @import {LoggedActResponse} from "../api-types.js" */

/**
 * Make an act's row, which leads to the player whom it concerns.
 * @param {LoggedActResponse} entry
 */
function row({ at, act, actor, actor_name, player, player_name, detail }) {
  const what = t(`admin.did.${act}`, { name: player_name ?? t("club.unnamed") });
  const about = html(
    "div",
    {},
    html("bdi", {}, what),
    detail && html("bdi", {}, html("q", {}, act === "set_sign_up" ? t(`admin.sign_up.${detail}`) : detail)),
    html("p", {}, html("bdi", {}, actor_name ?? t("club.unnamed")), ` · ${formatDateTime(at)}`),
  );
  return html("li", {}, html("a", { class: "item", href: `/admin/players/${player ?? actor}` }, about));
}

showPagedList(find("#acts"), "admin/log", "acts", row);
