// The dialogs that copy a position and download a match.
import { errorMessage, matchPath, request, requestJson } from "../common/api.js";
import { makeButton, openTemporaryDialog } from "../common/dialogs.js";
import { html, setChildren, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { copyPng, drawPng, drawText } from "../notebook/copy-diagram.js";
import { starInMatch, starPosition } from "../notebook/star-dialog.js";
import { boardLink } from "./link.js";

/** @import {PositionRequest, PositionResponse} from "../api-types.js" */

/**
 * Copy a field's text, and return whether the browser allowed that.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
async function copyField(field) {
  field.select();
  const written = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  // Over plain HTTP a browser has no clipboard to offer, but it still copies what is selected.
  return written || document.execCommand("copy");
}

/**
 * Make a read-only field, with a button that copies it.
 * @param {string} name
 * @param {string} label
 * @param {string} text
 */
export function copyRow(name, label, text) {
  const field = html("input", { name, readonly: "", value: text, "aria-label": label });
  const copy = makeButton(t("share.copy"), async () => {
    if (await copyField(field)) copy.textContent = t("share.copied");
  });
  return html("div", { class: "copy" }, html("span", {}, label), field, copy);
}

/**
 * Save a reply as a file.
 * @param {Promise<Response>} reply
 * @param {HTMLElement} problem where a refusal is shown
 * @param {string} [name]
 */
export async function saveReply(reply, problem, name) {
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
 * Make the buttons that copy a position with its score and cube, as a picture and as text.
 * @param {PositionRequest} position
 * @param {HTMLElement} problem
 */
function diagramButtons(position, problem) {
  const failed = (/** @type {unknown} */ failure) => showText(problem, errorMessage(failure));
  const picture = makeButton(t("diagram.png"), async () => {
    const png = drawPng(position);
    const copied = await copyPng(png);
    const file = png.then((blob) => new Response(blob));
    if (!copied) await saveReply(file, problem, "nardi-position.png");
    if (problem.hidden) picture.textContent = t(copied ? "share.copied" : "diagram.saved");
  });
  const shown = html("textarea", {
    class: "diagram",
    readonly: "",
    wrap: "off",
    rows: 20,
    "aria-label": t("share.text"),
  });
  const text = makeButton(t("diagram.text"), () =>
    drawText(position).then(async (lines) => {
      shown.value = lines;
      problem.before(shown);
      if (await copyField(shown)) text.textContent = t("share.copied");
    }, failed),
  );
  return html("div", { class: "choices" }, picture, text);
}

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
      saveReply(request("coach/diagram", { query, turn }), problem, "nardi-position.svg"),
    );
    setChildren(
      rows,
      copyRow("link", t("share.link"), location.origin + boardLink(position)),
      xgid && copyRow("xgid", "XGID", xgid),
      gnu_id && copyRow("gnu", "GNU ID", gnu_id),
      copyRow("text", t("share.text"), String(query.position)),
      diagramButtons({ query, turn }, problem),
      html(
        "div",
        { class: "choices" },
        picture,
        // A verdict's card has its own star, but a position in which nothing can be decided has no card.
        !position.ask && body && makeButton(t("star.add"), () => starPosition({ query, turn })),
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
    const choice = makeButton(`.${format}`, () => saveReply(request(`${path}/record.${format}`), problem));
    choice.append(html("small", {}, t(`share.format.${format}`)));
    return choice;
  });
  openTemporaryDialog(t("share.download"), html("div", { class: "choices" }, ...formats), problem);
}

/**
 * Return a table's commands that copy and star its position, and download its match.
 * @param {string} id
 * @param {() => number | undefined} sequence of what the board shows
 * @param {boolean} [replays] whether the board shows that event being made, and not the position that it left
 */
export const shareCommands = (id, sequence, replays = false) => ({
  star: () => starInMatch(id, sequence() ?? 1, replays),
  copy: () => sharePosition(`${matchPath(id)}/position?sequence=${sequence() ?? 1}`),
  download: () => downloadMatch(matchPath(id)),
});
