// Puzzles: my own mistakes, or a game's starter set.
import { call } from "../common/api.js";
import { fill, find, html, onClick } from "../common/dom.js";
import { date } from "../common/format.js";
import { HAND_KEYS } from "../board/input/move-input.js";
import { bindKeys } from "../board/input/keys.js";
import { rollDigits, rulesLine, rulesName } from "../common/labels.js";
import { t } from "../common/i18n.js";
import { Workbench, offerButtons } from "../analysis/position-board.js";
import { VerdictCard } from "../analysis/verdict.js";
import { complain, facts } from "../analysis/labels.js";

/** @import {Made, Puzzles, Verdict} from "../coach/shapes.js" */

const KEYS = {
  ...HAND_KEYS,
  Space: ["confirm", "next"],
  Enter: ["move", "confirm", "next"],
  KeyN: ["roll"],
  KeyD: ["raise"],
  KeyT: ["take"],
  KeyP: ["pass"],
  KeyB: ["beaver"],
};

const picker = /** @type {HTMLSelectElement} */ (find("#set"));
const wanted = new URLSearchParams(location.search);
let key = "";
/** @type {"asked" | "waiting" | "answered"} */
let phase = "waiting";
/** @type {Record<string, boolean>} */
let offered = {};

const bench = new Workbench(offer, () => run("confirm"));
const card = new VerdictCard(find("#verdict"), (overlay) => {
  bench.overlay = overlay;
  bench.show();
});

function offer() {
  const { position, draft } = bench;
  const open = phase === "asked";
  if (phase === "answered") offered = { next: true };
  else if (draft) offered = { undo: open && draft.steps.length > 0, confirm: open && draft.finished };
  else if (position?.ask === "raise") offered = { roll: open, raise: open };
  else offered = { take: open, pass: open, ...(position?.rules.options.beaver ? { beaver: open } : null) };
  offerButtons(offered);
}

async function next() {
  const review = wanted.get("review");
  /** @type {Puzzles} */
  const { puzzle, due, total, next_due } = await call(`coach/puzzles/${picker.value}${review ? `?${new URLSearchParams({ review })}` : ""}`);
  find("#puzzles").classList.toggle("bare", !puzzle);
  find("#rest").hidden = Boolean(puzzle);
  fill(find("#left"), total > 0 && t("puzzles.left", { due, total }));
  fill(find("#why"), next_due ? t("puzzles.all_done", { day: date(next_due) }) : t("puzzles.none"));
  if (!puzzle) return;
  const { position } = puzzle;
  [key, phase] = [puzzle.key, "asked"];
  card.show(null);
  bench.set(position);
  fill(find("#facts"), facts(position, "white"));
  const question = t(`puzzles.ask.${position.ask}`, { roll: rollDigits(position.dice) });
  find("#task").className = "card task";
  fill(find("#task"), html("h2", {}, question), html("p", { class: "faint" }, `${rulesName(position.rules)}. ${rulesLine(position.rules)}`));
}

/** @param {Made} made */
async function answer(made) {
  const { position } = bench;
  phase = "waiting";
  offer();
  try {
    /** @type {{solved: boolean, verdict: Verdict, due: string}} */
    const { solved, verdict, due } = await call(`coach/puzzles/${picker.value}/${key}`, { made });
    phase = "answered";
    if (position) bench.set(position, false);
    card.show(verdict, t("puzzles.yours"));
    find("#task").classList.add(solved ? "solved" : "failed");
    fill(find("#task"), html("h2", {}, t(solved ? "puzzles.solved" : "puzzles.failed")), html("p", { class: "faint" }, solved ? t("puzzles.again_on", { day: date(due) }) : t("puzzles.again_soon")));
  } catch (failure) {
    phase = "asked";
    offer();
    throw failure;
  }
}

/** Run a command if it can be run now, and say whether it could. @param {string} command */
function run(command) {
  if (!offered[command] || command === "undo") return phase === "asked" && bench.hand.run(command);
  complain();
  (command === "next" ? next() : answer(command === "confirm" ? (bench.draft?.steps ?? []) : command)).catch(complain);
  return true;
}

onClick("action", run);
bindKeys(KEYS, run);
picker.addEventListener("change", () => location.assign(`?set=${picker.value}`));
picker.value = wanted.get("set") ?? "mine";
picker.value ||= "mine";
next().catch(complain);
