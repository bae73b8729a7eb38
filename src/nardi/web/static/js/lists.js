// A list that comes a page at a time, and a match's row in one.
import { call, reasonOf } from "./api.js";
import { find, html, tell } from "./dom.js";
import { dateAndTime } from "./figures.js";
import { billing, lengthName, playersLine, rulesName, shortName, soloSide } from "./names.js";
import { dealName } from "./online/deal.js";
import { t } from "./words.js";

/** @import {Summary} from "./messages.js" */

/**
 * Fill `list` from an API path whose reply has the rows under `key`. The page has `#more`, `#none` and `#problem`.
 * @template Row @param {HTMLElement} list @param {string} path @param {string} key @param {(row: Row) => Node} show
 */
export function listPages(list, path, key, show) {
  const more = find("#more");
  async function load() {
    more.hidden = true;
    try {
      const page = await call(`${path}?offset=${list.children.length}`);
      list.append(...page[key].map(show));
      more.hidden = !page.more;
      find("#none").hidden = list.children.length > 0;
    } catch (failure) {
      tell(find("#problem"), reasonOf(failure));
    }
  }
  more.addEventListener("click", load);
  load();
}

/** @param {Summary} match */
function verdict(match) {
  const { outcome } = match;
  const me = soloSide(match);
  if (!outcome) return "playing";
  if (!me || !outcome.winner) return "finished";
  return outcome.winner === me ? "won" : "lost";
}

/** @param {Summary} match */
export function matchRow(match) {
  const { id, mine, outcome, terms } = match;
  const sides = billing(match);
  const details = [rulesName(match.rules), lengthName(match.length), terms.online && dealName(terms), (outcome || mine.length) && dateAndTime(match.updated)];
  const winner = !soloSide(match) && outcome?.winner;
  if (winner) details.unshift(t("games.winner", { name: shortName(match, winner) }));
  const reviewable = outcome ? outcome.ending !== "void" : terms.friendly && mine.length > 0 && match.score.white + match.score.black > 0;
  return html(
    "li",
    { class: "game" },
    html("span", { class: `token ${sides[0]}` }),
    html("div", { class: "about" }, html("h2", {}, playersLine(match)), html("p", {}, details.filter(Boolean).join(" · "))),
    html(
      "div",
      { class: "standing" },
      sides.map((side) => match.score[side]).join(" : "),
      html("span", { class: `tag ${verdict(match)}` }, t(`games.${verdict(match)}`)),
    ),
    html(
      "div",
      { class: "choices" },
      (outcome || mine.length > 0) && html("a", { class: "button", href: `/replay/${id}` }, t("games.replay")),
      reviewable && html("a", { class: "button", href: `/coach/match/${id}` }, t("games.review")),
      !outcome && html("a", { class: mine.length ? "button primary" : "button", href: `/play/${id}` }, t(mine.length ? "games.continue" : "games.watch")),
    ),
  );
}
