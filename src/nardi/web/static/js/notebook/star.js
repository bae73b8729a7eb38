// The page of one star: my own, or one that a link shares.
import { boardLink } from "../analysis/link.js";
import { decisionScene } from "../analysis/position-board.js";
import { sharePosition } from "../analysis/share.js";
import { Toolbox } from "../analysis/tools/toolbox.js";
import { VerdictCard } from "../analysis/verdict.js";
import { Board } from "../board/board.js";
import { requestJson, startMatch } from "../common/api.js";
import { showCoachError } from "../common/coach-page.js";
import { find, html, onClick, setChildren, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { chooseWords } from "../common/international.js";
import { rollDigits } from "../common/labels.js";
import { watchSettings } from "../common/settings.js";
import { openShareDialog } from "./share-dialog.js";
import { editStar } from "./star-dialog.js";
import { annotations, deciderOf, factsOf, questionOf } from "./tiles.js";

/** @import {StarAnalysisResponse, StarResponse} from "../api-types.js" */
/** @import {Scene} from "../board/board.js" */

const RETRY = 3000;
const page = find("#star");
const { star: id = "", token } = page.dataset;
const path = `${token ? `shared/${token}` : "notebook"}/stars/${encodeURIComponent(id)}`;
/**
 * A shared star has no more than its position and its note.
 * @type {StarResponse}
 */
let star;
/** @type {Partial<Scene>} */
let overlay = {};

const board = new Board(find("#board"));
const card = new VerdictCard(find("#verdict"), draw);
const toolbox = new Toolbox(card.pointer);

/**
 * Draw the position, with arrows over it.
 * @param {Partial<Scene>} [over]
 */
function draw(over = overlay) {
  overlay = over;
  board.show({ ...decisionScene(star.spot, deciderOf(star.spot)), ...overlay });
}

/**
 * Show a star's note and tags, or leave the page of one that has been deleted.
 * @param {StarResponse | null} changed
 */
function showStar(changed) {
  if (!changed) return location.replace("/coach/notebook");
  star = changed;
  setChildren(find("#annotations"), ...annotations(star));
  find("#annotations").hidden = !find("#annotations").children.length;
}

async function showAnalysis() {
  try {
    /** @type {StarAnalysisResponse} */
    const analysis = await requestJson(`${path}/analysis`);
    const { spot } = star;
    showCoachError();
    showText(find("#unanalysed"), analysis.withheld ? t("notebook.withheld") : "");
    find("#plain").hidden = analysis.withheld || Boolean(analysis.verdict);
    find("#again").hidden = analysis.withheld;
    toolbox.show(analysis.withheld ? null : spot, analysis.verdict);
    card.star.readOnly = Boolean(token);
    card.star.pin(path, analysis);
    card.show(
      analysis.verdict,
      html("span", { class: `token ${deciderOf(spot)}` }),
      spot.dice.length ? html("span", { class: "roll" }, rollDigits(spot.dice)) : t("review.cube"),
    );
  } catch (failure) {
    showCoachError(failure);
    if (failure instanceof Error && failure.cause === "engine_compiling") setTimeout(showAnalysis, RETRY);
  }
}

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  edit: () => editStar(star, showStar).catch(showCoachError),
  share: () => openShareDialog("star", id),
  copy: () => sharePosition("coach/position", { query: star.spot.query, turn: star.spot.turn }),
  play_on: () =>
    startMatch("coach/matches", {
      query: star.spot.query,
      level: /** @type {HTMLSelectElement} */ (find("#level")).value,
    }).catch(showCoachError),
};

async function begin() {
  showStar(await requestJson(path));
  page.hidden = false;
  chooseWords(star.spot.rules);
  find("#title").textContent = find("#board").ariaLabel = questionOf(star.spot);
  find("#subtitle").textContent = factsOf(star.spot);
  find("#analyse").setAttribute("href", boardLink(star.spot));
  document.querySelector("#met")?.setAttribute("href", `/coach/notebook/search?whose=all&key=${star.key}`);
  draw();
  onClick("action", (name) => COMMANDS[name]());
  watchSettings(() => draw());
  await showAnalysis();
}
begin().catch(showCoachError);
