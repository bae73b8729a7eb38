// My games.
import { getMyGames, reasonOf } from "./api.js";
import { find, html, tell } from "./dom.js";
import { billing, lengthName, playersLine, rulesName, soloSide } from "./names.js";
import { language, t } from "./words.js";

/** @import {Summary} from "./messages.js" */

const list = find("#games");
const more = find("#more");

// Some browsers ship without Georgian month names; figures are then better than English.
const knowsDates = Intl.DateTimeFormat.supportedLocalesOf(language).length > 0;
const dates = new Intl.DateTimeFormat(knowsDates ? language : "de", { dateStyle: "medium", timeStyle: "short" });

/** @param {Summary} match */
function verdict({ outcome, seats }) {
  const me = soloSide(seats);
  if (!outcome) return "playing";
  if (!me || !outcome.winner) return "finished";
  return outcome.winner === me ? "won" : "lost";
}

/** @param {Summary} match */
function row(match) {
  const sides = billing(match.seats);
  const details = [rulesName(match.rules), lengthName(match.length), dates.format(new Date(match.updated))];
  return html(
    "li",
    { class: "game" },
    html("span", { class: `token ${sides[0]}` }),
    html("div", { class: "about" }, html("h2", {}, playersLine(match)), html("p", {}, details.join(" · "))),
    html(
      "div",
      { class: "standing" },
      sides.map((side) => match.score[side]).join(" : "),
      html("span", { class: `tag ${verdict(match)}` }, t(`games.${verdict(match)}`)),
    ),
    html(
      "div",
      { class: "choices" },
      html("a", { class: "button", href: `/replay/${match.id}` }, t("games.replay")),
      !match.outcome && html("a", { class: "button primary", href: `/play/${match.id}` }, t("games.continue")),
    ),
  );
}

async function load() {
  more.hidden = true;
  try {
    const page = await getMyGames(list.children.length);
    list.append(...page.matches.map(row));
    more.hidden = !page.more;
    find("#none").hidden = list.children.length > 0;
  } catch (failure) {
    tell(find("#problem"), reasonOf(failure));
  }
}

more.addEventListener("click", load);
load();
