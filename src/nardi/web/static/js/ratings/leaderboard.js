// The best by rating in one game, and those who have won the most coins.
import { call } from "../common/api.js";
import { fill, find, findAll, html } from "../common/dom.js";
import { amount, rounded } from "../common/format.js";
import { listPages } from "../matches/match-row.js";
import { arrival, me } from "../accounts/me.js";
import { complain, personLink } from "../common/arena-page.js";

/** @import {Rating} from "../online/shapes.js" */
/** @typedef {{player: string, name: string}} Named */

/** @param {number} rank @param {Named} who @param {(string | number)[]} figures */
const row = (rank, { player, name }, ...figures) =>
  html("tr", { class: player === me?.id ? "mine" : "" }, html("td", {}, String(rank)), html("th", { scope: "row" }, personLink(player, name)), ...figures.map((figure) => html("td", {}, String(figure))));

const boards = findAll("#boards a");
const wanted = new URLSearchParams(location.search).get("game") ?? find("#boards").dataset.busiest;
const board = boards.find(({ dataset }) => dataset.game === wanted) ?? boards[0];
board.ariaCurrent = "page";

arrival.then(() => {
  const ranked = (/** @type {Named & Rating & {rank: number}} */ each) => row(each.rank, each, rounded(each.rating), each.wins, each.losses);
  listPages(find("#rated"), `leaderboards/${board.dataset.game}`, "players", ranked);
  call("winners").then((/** @type {(Named & {winnings: number})[]} */ winners) => {
    fill(find("#winners"), ...winners.map((winner, place) => row(place + 1, winner, amount(winner.winnings))));
    find("#no-winners").hidden = winners.length > 0;
  }, complain);
});
