// The dialogs that copy a position and download a match.
import { errorMessage, matchPath, request, requestJson } from "../common/api.js";
import { makeButton, openTemporaryDialog } from "../common/dialogs.js";
import { html, setChildren, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { boardLink } from "./link.js";

/** @import {PositionRequest, PositionResponse} from "../api-types.js" */

/**
 * Make a read-only field, with a button that copies it.
 * @param {string} name
 * @param {string} label
 * @param {string} text
 */
function copyRow(name, label, text) {
  const field = html("input", { name, readonly: "", value: text, "aria-label": label });
  const copy = makeButton(t("share.copy"), async () => {
    field.select();
    // Over plain HTTP a browser has no clipboard to offer, but it still copies what is selected.
    const copied =
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      )) || document.execCommand("copy");
    if (copied) copy.textContent = t("share.copied");
  });
  return html("div", { class: "copy" }, html("span", {}, label), field, copy);
}

/**
 * Save a reply as a file.
 * @param {Promise<Response>} reply
 * @param {HTMLElement} problem where a refusal is shown
 * @param {string} [name]
 */
async function save(reply, problem, name) {
  try {
    const response = await reply;
    const href = URL.createObjectURL(await response.blob());
    html("a", {
      href,
      download: name ?? /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "",
    }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
    showText(problem, "");
  } catch (failure) {
    showText(problem, errorMessage(failure));
  }
}

const problemLine = () => html("p", { class: "banner", role: "alert", hidden: "" });

/**
 * Open the dialog that copies a position as a link, an ID, text or a picture.
 * @param {string} path of a route that gives a `Position`
 * @param {PositionRequest} [body]
 */
export async function sharePosition(path, body) {
  const [rows, problem] = [html("div"), problemLine()];
  openTemporaryDialog(t("share.copy_position"), rows, problem);
  try {
    /** @type {PositionResponse} */
    const position = await requestJson(path, body);
    const { query, turn, xgid, gnu_id } = position;
    const picture = makeButton(t("share.picture"), () =>
      save(request("coach/diagram", { query, turn }), problem, "nardi-position.svg"),
    );
    setChildren(
      rows,
      copyRow("link", t("share.link"), location.origin + boardLink(position)),
      xgid && copyRow("xgid", "XGID", xgid),
      gnu_id && copyRow("gnu", "GNU ID", gnu_id),
      copyRow("text", t("share.text"), String(query.position)),
      html(
        "div",
        { class: "choices" },
        picture,
        location.pathname !== "/coach/board" &&
          html("a", { class: "button", href: boardLink(position), target: "_blank" }, t("share.analyse")),
      ),
    );
  } catch (failure) {
    showText(problem, errorMessage(failure));
  }
}

/**
 * Open the dialog that downloads a match in each format.
 * @param {string} path of a match or a review
 */
export function downloadMatch(path) {
  const problem = problemLine();
  const formats = ["nardi", "mat", "sgf"].map((format) => {
    const choice = makeButton(`.${format}`, () => save(request(`${path}/record.${format}`), problem));
    choice.append(html("small", {}, t(`share.format.${format}`)));
    return choice;
  });
  openTemporaryDialog(t("share.download"), html("div", { class: "choices" }, ...formats), problem);
}

/**
 * Return a table's commands that copy its position and download its match.
 * @param {string} id
 * @param {() => number | undefined} sequence of what the board shows
 */
export const shareCommands = (id, sequence) => ({
  copy: () => sharePosition(`${matchPath(id)}/position?sequence=${sequence() ?? 1}`),
  download: () => downloadMatch(matchPath(id)),
});
