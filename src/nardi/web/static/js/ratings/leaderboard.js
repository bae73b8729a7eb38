// The leaderboards' page: the best by rating in one game, and those who have won the most coins.
import { me, meLoaded } from "../accounts/me.js";
import { requestJson } from "../common/api.js";
import { showError } from "../common/arena-page.js";
import { find, findAll, html, setChildren } from "../common/dom.js";
import { formatAmount, formatRating } from "../common/format.js";
import { showPagedList } from "../common/paged-list.js";
import { personLink } from "../common/person-link.js";

/** @import {RatingResponse} from "../api-types.js" */
/** @typedef {{player: string, name: string}} Named */

/**
 * Make a player's row.
 * @param {number} rank
 * @param {Named} who
 * @param {(string | number)[]} figures
 */
const row = (rank, { player, name }, ...figures) =>
  html(
    "tr",
    { class: player === me?.id ? "mine" : "" },
    html("td", {}, String(rank)),
    html("th", { scope: "row" }, personLink(player, name)),
    ...figures.map((figure) => html("td", {}, String(figure))),
  );

const tabs = findAll("#boards a");
const wanted = new URLSearchParams(location.search).get("game") ?? find("#boards").dataset.busiest;
const tab = tabs.find(({ dataset }) => dataset.game === wanted) ?? tabs[0];
tab.ariaCurrent = "page";

meLoaded.then(() => {
  const ranked = (/** @type {Named & RatingResponse & {rank: number}} */ each) =>
    row(each.rank, each, formatRating(each.rating), each.wins, each.losses);
  showPagedList(find("#rated"), `leaderboards/${tab.dataset.game}`, "players", ranked);
  requestJson("winners").then((/** @type {(Named & {winnings: number})[]} */ winners) => {
    setChildren(
      find("#winners"),
      ...winners.map((winner, index) => row(index + 1, winner, formatAmount(winner.winnings))),
    );
    find("#no-winners").hidden = winners.length > 0;
  }, showError);
});
