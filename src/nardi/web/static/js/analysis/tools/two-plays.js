// Two plays side by side, after each reply or each of the player's own next rolls.
import { requestJson } from "../../common/api.js";
import { html } from "../../common/dom.js";
import { formatEquity } from "../../common/format.js";
import { t } from "../../common/i18n.js";
import { playName, rollDigits } from "../../common/labels.js";
import { choiceName } from "../labels.js";
import { pointing, sceneAfter } from "../reasons.js";
import { figuresTable, tinted } from "./score-table.js";

/** @import {PlayByRollResponse, RollOutcomeResponse} from "../../api-types.js" */
/** @import {ToolContext} from "./toolbox.js" */

/** @param {RollOutcomeResponse[]} outcomes */
const meanEquity = (outcomes) => outcomes.reduce((sum, { chance, equity }) => sum + chance * equity, 0);

/**
 * Fetch and show the comparison. At first it is of the best play and the one made, or else the second best.
 * @param {ToolContext} context
 */
export async function showTwoPlays({ spot, verdict, pointer, select, show }) {
  if (spot.ask !== "play" || !verdict || verdict.choices.length < 2) return show(html("p", {}, t("tools.one_play")));
  /** @type {[string, string][]} */
  const options = verdict.choices.map((choice, index) => [String(index), choiceName(choice)]);
  const pickers = [select("first", options, "0"), select("second", options, String(verdict.made || 1))];
  const turn = select(
    "turn",
    ["replies", "next_rolls"].map((name) => [name, t(`tools.${name}`)]),
    "replies",
  );
  const plays = pickers.map(({ value }) => verdict.choices[Number(value)]);
  /** @type {PlayByRollResponse[]} */
  const found = await Promise.all(
    plays.map(({ steps }) => requestJson("coach/play-by-roll", { query: spot.query, steps })),
  );
  const [first, second] = found.map((each) => (turn.value === "replies" ? each.replies : each.next_rolls));
  const controls = html("p", { class: "pickers" }, ...pickers, turn);
  if (!first.length || !second.length) return show(controls, html("p", {}, t("tools.game_ends")));

  const gaps = first.map(({ equity }, index) => second[index].equity - equity);
  const widest = Math.max(0.1, ...gaps.map(Math.abs));
  /** @param {number} gap */
  const gapCell = (gap) =>
    tinted(html("span", { class: gap < 0 ? "hue-2" : "hue-1" }, formatEquity(gap)), Math.abs(gap) / widest);
  const rows = [...gaps.keys()]
    .sort((a, b) => gaps[a] - gaps[b])
    .map((index) => [
      html("span", { class: "roll" }, rollDigits(first[index].roll.dice)),
      ...[first[index], second[index]].map(({ roll, equity }, column) =>
        pointing(
          html(
            "button",
            { type: "button", "data-repeatable": "rolls" },
            formatEquity(equity),
            html("small", {}, playName(roll.notation)),
          ),
          sceneAfter(spot, plays[column].steps, roll),
          pointer,
        ),
      ),
      gapCell(gaps[index]),
    ]);
  const means = [first, second].map(meanEquity);
  const table = figuresTable(
    ["", ...plays.map(choiceName), t("tools.difference")],
    [[t("tools.mean"), ...means.map(formatEquity), gapCell(means[1] - means[0])], ...rows],
  );
  show(controls, html("div", { class: "by-roll" }, table), html("small", {}, t(`tools.${turn.value}.line`)));
}
