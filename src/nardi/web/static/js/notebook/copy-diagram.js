// Copies a position with its score and cube, as a PNG picture or as text.
import { requestJson } from "../common/api.js";
import { html } from "../common/dom.js";
import { t } from "../common/i18n.js";

/** @import {PositionRequest} from "../api-types.js" */

// Twice the diagram's own size, to stay sharp on a phone.
const SCALE = 2;

/**
 * Draw a position as a PNG file.
 * @param {PositionRequest} position
 * @returns {Promise<Blob>}
 */
export async function drawPng(position) {
  // The security policy lets no image come from a blob, so the SVG is loaded from the server.
  const image = html("img", {
    src: `/api/notebook/diagram.svg?${new URLSearchParams({ position: JSON.stringify(position) })}`,
  });
  await image.decode().catch(() => Promise.reject(new Error(t("error.unreachable"))));
  const canvas = html("canvas", { width: SCALE * image.naturalWidth, height: SCALE * image.naturalHeight });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob((blob) => done(/** @type {Blob} */ (blob))));
}

/**
 * Put a picture on the clipboard, and return whether the browser allowed that. Over plain HTTP none does.
 * @param {Promise<Blob>} png still to come, because Safari copies only while the tap is being handled
 */
export async function copyPng(png) {
  if (!navigator.clipboard?.write) return false;
  return navigator.clipboard.write([new ClipboardItem({ "image/png": png })]).then(
    () => true,
    () => false,
  );
}

/**
 * Fetch a position as lines of text.
 * @param {PositionRequest} position
 * @returns {Promise<string>}
 */
export const drawText = async (position) => (await requestJson("notebook/diagram", position)).text;
