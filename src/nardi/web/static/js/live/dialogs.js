// The dialogs for resigning a game and for leaving a match.
import { find, html, openDialog, setChildren, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { seatName } from "../common/labels.js";

/** @import {MatchSession} from "./session.js" */

/**
 * Ask how much to resign.
 * @param {MatchSession} session
 */
export function chooseResignation(session) {
  const { view } = session;
  if (!view) return;
  const choices = view.resignations.map(({ side, win, points }) => {
    showText(find("#resigner"), view.mine.length > 1 ? seatName(view, side) : "");
    const label = [t(`win.${win}`), html("small", {}, t("match.points", { count: points }))];
    const button = html("button", { type: "button", class: "button", "data-close": "", "data-win": win }, ...label);
    button.addEventListener("click", () => session.act("resign", { win, side }));
    return button;
  });
  setChildren(find("#resignations"), ...choices);
  openDialog("resign");
}

/**
 * Ask before leaving. Where two friends share the device, ask which of them leaves.
 * @param {MatchSession} session
 */
export function confirmLeaving(session) {
  const { view } = session;
  if (!view) return;
  const shared = view.mine.length > 1;
  const choices = view.mine.map((side) => {
    const label = [html("bdi", {}, seatName(view, side)), html("small", {}, t("action.leave"))];
    const button = html(
      "button",
      { type: "button", class: "button danger", "data-close": "", "data-leaver": side },
      ...label,
    );
    button.addEventListener("click", () => session.act("leave", { side }));
    return button;
  });
  setChildren(find("#leavers"), ...(shared ? choices : []));
  find("#who-leaves").hidden = find("#leavers").hidden = !shared;
  find('[data-action="really_leave"]').hidden = shared;
  openDialog("leave");
}
