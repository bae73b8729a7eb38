// The coach at a table: its buttons, and the tutor that holds a blunder back.
import { call, matchPath } from "../common/api.js";
import { html } from "../common/dom.js";
import { settings } from "../common/settings.js";
import { t } from "../common/i18n.js";
import { button, download, openSheet, sharePosition } from "./share.js";
import { grade, reasonsOf } from "./verdict.js";
import { choiceName } from "./labels.js";

/** @import {Session} from "../live/session.js" */
/** @import {Verdict} from "../coach/shapes.js" */

const WATCHED = ["play", "roll", "raise", "take", "pass", "beaver"];
let consulting = false;

/** @param {string} id @param {() => number | undefined} sequence of what the board shows */
export const coachCommands = (id, sequence) => ({
  copy: () => sharePosition(`${matchPath(id)}/position?sequence=${sequence() ?? 1}`),
  download: () => download(matchPath(id)),
});

/** @param {Verdict} verdict @param {() => void} insist @param {() => void} rethink */
function warn(verdict, insist, rethink) {
  const best = html("p", { class: "answer", hidden: "" }, `${t("review.best")}: `, html("strong", {}, choiceName(verdict.choices[0])));
  const reveal = button(t("tutor.show"), () => (best.hidden = false));
  const again = button(t("tutor.again"), () => (dialog.close(), rethink()), "primary");
  const anyway = button(t("tutor.anyway"), () => (dialog.close(), insist()));
  const dialog = openSheet(t("nav.coach"), html("p", { class: "warning" }, grade(verdict), ` ${reasonsOf(verdict)}`), best, html("div", { class: "choices" }, anyway, reveal, again));
  again.focus();
}

/** Do what the person has asked for, unless the tutor has something to say first. @param {Session} session @param {string} action */
export async function tutored(session, action) {
  const { view, draft } = session;
  const alone = view?.mine.length === 1 && !view.terms.online;
  const trivial = action === "play" ? draft?.forced : action === "roll" && !view?.actions.includes("raise");
  if (!view || !settings.tutor || !alone || trivial || !WATCHED.includes(action)) return session.act(action);
  if (consulting) return;
  const made = action === "play" ? draft?.steps : action;
  const unchanged = () => session.view?.sequence === view.sequence && (action !== "play" || JSON.stringify(session.draft?.steps) === JSON.stringify(made));
  consulting = true;
  // A tutor that cannot answer must not stop the game.
  const { warning } = await call(`${matchPath(view.id)}/tutor`, { sequence: view.sequence, made }).catch(() => ({ warning: null }));
  consulting = false;
  const insist = () => void (unchanged() && session.act(action));
  if (warning && unchanged()) warn(warning, insist, () => session.edit((current) => current.clear()));
  else insist();
}
