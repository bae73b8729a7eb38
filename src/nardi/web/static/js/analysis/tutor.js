// The tutor, which warns of a blunder before it is played.
import { matchPath, requestJson } from "../common/api.js";
import { makeButton, openTemporaryDialog } from "../common/dialogs.js";
import { html } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { settings } from "../common/settings.js";
import { choiceName } from "./labels.js";
import { gradeTag, reasonsOf } from "./verdict.js";

/** @import {VerdictResponse} from "../api-types.js" */
/** @import {MatchSession} from "../live/session.js" */

const WATCHED = ["play", "roll", "raise", "take", "pass", "beaver"];
let consulting = false;

/**
 * Open the tutor's warning.
 * @param {VerdictResponse} verdict
 * @param {() => void} playAnyway
 * @param {() => void} tryAgain
 */
function warn(verdict, playAnyway, tryAgain) {
  const best = html(
    "p",
    { class: "answer", hidden: "" },
    `${t("review.best")}: `,
    html("strong", {}, choiceName(verdict.choices[0])),
  );
  const reveal = makeButton(t("tutor.show"), () => (best.hidden = false));
  const again = makeButton(
    t("tutor.again"),
    () => {
      dialog.close();
      tryAgain();
    },
    "primary",
  );
  const anyway = makeButton(t("tutor.anyway"), () => {
    dialog.close();
    playAnyway();
  });
  const dialog = openTemporaryDialog(
    t("nav.coach"),
    html("p", { class: "warning" }, gradeTag(verdict), ` ${reasonsOf(verdict)}`),
    best,
    html("div", { class: "choices" }, anyway, reveal, again),
  );
  again.focus();
}

/**
 * Send the player's action, unless the tutor warns against it first.
 * @param {MatchSession} session
 * @param {string} action
 */
export async function actWithTutor(session, action) {
  const { view, draft } = session;
  const alone = view?.mine.length === 1 && !view.terms.online;
  const trivial = action === "play" ? draft?.forced : action === "roll" && !view?.actions.includes("raise");
  if (!view || !settings.tutor || !alone || trivial || !WATCHED.includes(action)) return session.act(action);
  if (consulting) return;
  const made = action === "play" ? draft?.steps : action;
  const unchanged = () =>
    session.view?.sequence === view.sequence &&
    (action !== "play" || JSON.stringify(session.draft?.steps) === JSON.stringify(made));
  consulting = true;
  // A tutor that cannot answer must not stop the game.
  const { warning } = await requestJson(`${matchPath(view.id)}/tutor`, { sequence: view.sequence, made }).catch(() => ({
    warning: null,
  }));
  consulting = false;
  const playAnyway = () => void (unchanged() && session.act(action));
  if (warning && unchanged()) warn(warning, playAnyway, () => session.edit((current) => current.clear()));
  else playAnyway();
}
