// A review: one game at a time, move by move.
import { announce } from "../common/announcer.js";
import { call, matchPath } from "../common/api.js";
import { Board } from "../board/board.js";
import { fill, find, html, onClick } from "../common/dom.js";
import { equity } from "../common/format.js";
import { bindKeys } from "../board/input/keys.js";
import { rollDigits } from "../common/labels.js";
import { watchSettings } from "../common/settings.js";
import { t } from "../common/i18n.js";
import { Graph } from "./chances-chart.js";
import { sceneOf } from "../analysis/position-board.js";
import { download } from "../analysis/share.js";
import { showSummary } from "./summary.js";
import { VerdictCard, reasonsOf } from "../analysis/verdict.js";
import { MARKS, choiceName, complain, facts, luck, playerName } from "../analysis/labels.js";

/** @import {Scene} from "../board/board.js" */
/** @import {Move, Review} from "../coach/shapes.js" */

const POLL = 700;
const RETRY = 3000;
const KEYS = {
  Home: ["first"],
  End: ["last"],
  ArrowLeft: ["back"],
  ArrowRight: ["forward"],
  ArrowUp: ["previous_error"],
  ArrowDown: ["next_error"],
  KeyP: ["previous_error"],
  KeyN: ["next_error"],
};

const page = find("#review");
const picker = /** @type {HTMLSelectElement} */ (find("#game"));
/** @type {Review} */
let review;
/** @type {Map<number, Promise<Move[]>>} */
const games = new Map();
/** @type {{game: number, moves: Move[], at: number}} */
let shown = { game: 0, moves: [], at: 0 };
/** Steps wait for each other, so that keys pressed while a game loads are not lost. */
let stepping = Promise.resolve();

const board = new Board(find("#board"));
const card = new VerdictCard(find("#verdict"), draw);
const graph = new Graph(find("#graph"), (at) => at !== shown.at && step(() => go(shown.game, at)));

/** @param {Partial<Scene>} overlay */
function draw(overlay) {
  const move = shown.moves[shown.at];
  if (move) board.show({ ...sceneOf(move.verdict.spot, review.mine ?? "white"), ...overlay });
}

/** Not raising is left out where it was obvious. @param {Move} move */
const isListed = ({ verdict }) => verdict.counted || verdict.choices[verdict.made ?? 0].action !== "roll";

/** @param {number} game */
function movesOf(game) {
  const moves = games.get(game) ?? call(`reviews/${review.id}/games/${game}`).then((reply) => reply.moves.filter(isListed));
  games.set(game, moves);
  moves.catch(() => games.delete(game));
  return moves;
}

/** @param {Move} move */
const madeName = ({ verdict: { made, choices } }) => (made === null ? t("review.illegal") : choiceName(choices[made]));

/** @param {Move} move @param {number} at */
function listed(move, at) {
  const { spot, size, loss } = move.verdict;
  const row = html(
    "button",
    { type: "button", class: size ?? "" },
    html("small", {}, String(move.move)),
    html("span", { class: `token ${move.side}`, role: "img", "aria-label": t(`side.${move.side}`) }),
    html("span", { class: "roll" }, rollDigits(spot.dice)),
    html("span", { class: "played" }, madeName(move)),
    size && html("span", { class: "mark", title: t(`size.${size}`) }, `${MARKS[size]} ${equity(-loss)}`),
  );
  row.addEventListener("click", () => step(() => go(shown.game, at)));
  return html("li", {}, row);
}

/** @param {number} game @param {number} at counted from the end, if below zero */
async function go(game, at) {
  const moves = await movesOf(game);
  const list = find("#moves");
  if (game !== shown.game) {
    fill(list, ...moves.map(listed));
    graph.draw(moves, t("review.chances", { name: playerName(review, "white") }));
    picker.value = String(game);
  }
  shown = { game, moves, at: Math.max(0, Math.min(moves.length - 1, at < 0 ? moves.length + at : at)) };
  const move = moves[shown.at];
  page.classList.toggle("bare", !move);
  history.replaceState(null, "", `/coach/review/${review.id}#${game}-${shown.at + 1}`);
  if (!move) return card.show(null);
  const { verdict, side } = move;
  const roll = rollDigits(verdict.spot.dice);
  const fortune = roll && html("small", {}, `${t("review.luck")} ${luck(move.luck)}`);
  card.show(verdict, html("span", { class: `token ${side}` }), html("span", { class: "who" }, playerName(review, side)), roll && html("span", { class: "roll" }, roll), fortune);
  fill(find("#facts"), facts(verdict.spot, review.mine ?? "white"));
  graph.mark(shown.at);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = find("button", list.children[shown.at]);
  row.ariaCurrent = "true";
  list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  const said = `${t("review.place", { game, move: move.move })}. ${playerName(review, side)}: ${roll} ${madeName(move)}.`;
  find("#board").ariaLabel = said;
  announce(verdict.size ? `${said} ${t(`size.${verdict.size}`)}. ${reasonsOf(verdict)}` : said);
}

/** @param {() => unknown} action */
function step(action) {
  stepping = stepping.then(action).then(() => {}, complain);
}

/** @param {1 | -1} way */
function next(way) {
  const { game, moves, at } = shown;
  if (moves[at + way]) return go(game, at + way);
  return game + way >= 1 && game + way <= review.games_done ? go(game + way, Math.min(way, 0)) : undefined;
}

/** Through every game, and round to the start. @param {1 | -1} way */
async function nextError(way) {
  const count = review.games_done;
  for (let turn = 0; count && turn <= count; turn += 1) {
    const game = ((shown.game - 1 + way * turn + count) % count) + 1;
    const errors = [...(await movesOf(game)).entries()].filter(([at, { verdict }]) => verdict.size && (turn || (at - shown.at) * way > 0));
    const found = errors.at(Math.min(way, 0));
    if (found) return go(game, found[0]);
  }
}

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  first: () => shown.game && go(shown.game, 0),
  last: () => shown.game && go(shown.game, -1),
  back: () => next(-1),
  forward: () => next(1),
  previous_error: () => nextError(-1),
  next_error: () => nextError(1),
  download: () => download(`reviews/${review.id}`),
};

/** @param {string} id @param {number} game the one to open; below 1, the last @param {number} at */
async function follow(id, game, at) {
  try {
    review = await call(`reviews/${encodeURIComponent(id)}`);
    complain();
  } catch (failure) {
    complain(failure);
    // The server may be restarting; the review goes on when it is back.
    if (review) setTimeout(follow, RETRY, id, game, at);
    return;
  }
  page.hidden = false;
  showSummary(review);
  for (let number = picker.length + 1; number <= review.games_done; number += 1) picker.add(new Option(t("match.game", { number }), String(number)));
  const running = review.status === "waiting" || review.status === "running";
  const wanted = Math.min(game < 1 ? Infinity : game, running ? review.heading.games : review.games_done);
  if (!shown.game && wanted >= 1 && wanted <= review.games_done) step(() => shown.game || go(wanted, at));
  page.classList.toggle("bare", !shown.moves.length);
  if (running) setTimeout(follow, POLL, id, game, at);
}

async function begin() {
  const { review: id, match } = page.dataset;
  const [game, at] = /^#\d+-\d+$/.test(location.hash) ? location.hash.slice(1).split("-").map(Number) : [match ? 0 : 1, 1];
  await follow(match ? (await call(`${matchPath(match)}/review`, {})).id : id, game, Math.max(at - 1, 0));
}

onClick("action", (name) => step(COMMANDS[name]));
bindKeys(KEYS, (name) => (step(COMMANDS[name]), true));
picker.addEventListener("change", () => step(() => go(Number(picker.value), 0)));
watchSettings(() => shown.game && step(() => go(shown.game, shown.at)));
begin().catch(complain);
