// My rolls, and my opponents', against chance.
import { call } from "../common/api.js";
import { face } from "../board/dice.js";
import { svg } from "../board/svg.js";
import { fill, find, html } from "../common/dom.js";
import { amount, numbers } from "../common/format.js";
import { complain, factList } from "../common/arena-page.js";
import { t } from "../common/i18n.js";

/** @typedef {{name: string, seen: number, expected: number}} Count */
/** @typedef {{rolls: number, faces: Count[], pairs: Count[], doubles: Count, faces_chance: number | null, pairs_chance: number | null}} Luck */

const [COLUMN, TOP, FLOOR] = [66, 24, 124];
const percent = numbers({ style: "percent", maximumSignificantDigits: 2 });

/** @param {Count[]} faces */
function bars(faces) {
  const most = Math.max(1, ...faces.map(({ seen }) => seen));
  const y = (/** @type {number} */ count) => FLOOR - (count / most) * (FLOOR - TOP);
  const columns = faces.toReversed().map(({ name, seen }, place) =>
    svg(
      "g",
      { transform: `translate(${(place + 0.5) * COLUMN})` },
      svg("rect", { class: "bar", x: -22, y: y(seen), width: 44, height: FLOOR - y(seen), rx: 4 }),
      svg("text", { y: TOP - 9 }, String(seen)),
      svg("g", { transform: `translate(0 ${FLOOR + 22}) scale(0.36)` }, svg("rect", { class: "die", x: -42, y: -42, width: 84, height: 84, rx: 16 }), face(Number(name))),
    ),
  );
  const label = faces.map(({ name, seen }) => `${name}: ${seen}`).join(", ");
  const chance = svg("path", { d: `M4 ${y(faces[0].expected)}H${6 * COLUMN - 4}` });
  return svg("svg", { class: "bars", viewBox: `0 0 ${6 * COLUMN} ${FLOOR + 40}`, role: "img", "aria-label": label }, ...columns, chance);
}

/** @param {number | null} chance */
const judgement = (chance) => html("p", { class: "note" }, chance === null ? t("luck.too_few") : t("luck.chance", { percent: percent(chance) }));

/** @param {string} title @param {Luck} luck */
function card(title, { rolls, faces, pairs, doubles, faces_chance, pairs_chance }) {
  const doubled = html("span", {}, amount(doubles.seen), " ", html("small", {}, t("luck.expected", { count: amount(doubles.expected) })));
  const cells = pairs.map(({ name, seen, expected }) => html("li", {}, html("span", {}, [...name].join("-")), html("strong", {}, String(seen)), html("small", {}, amount(expected))));
  return html(
    "section",
    { class: "card" },
    html("h2", {}, title),
    factList("figures", [[t("luck.rolls"), amount(rolls)], [t("luck.doubles"), doubled]]),
    ...[html("h3", {}, t("luck.faces")), bars(faces), judgement(faces_chance)],
    ...[html("h3", {}, t("luck.pairs")), html("ol", { class: "pairs" }, ...cells), judgement(pairs_chance)],
  );
}

call("me/dice").then(({ mine, opponents }) => fill(find("#luck"), card(t("luck.mine"), mine), card(t("luck.opponents"), opponents)), complain);
