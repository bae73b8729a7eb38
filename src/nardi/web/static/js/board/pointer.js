// Turns mouse, pen and touch into taps and drags on places.

/** @import {Coordinates} from "./svg.js" */
/**
 * @typedef {object} Gestures
 * @property {(place: number | null) => void} point The pointer is over a place, or has left them all.
 * @property {(place: number) => boolean} canPickUp Whether there is a checker to pick up.
 * @property {(place: number, xy: Coordinates, over: number | null) => void} drag
 * @property {(source: number, target: number | null) => void} drop
 * @property {(place: number, secondary: boolean) => void} tap
 * @property {(piece: string) => void} tapPiece
 */

// A finger that slides less than this many pixels is still tapping.
const TAP_DISTANCE = 7;
const TAP_TIME = 300;

/**
 * Report taps, drags and hovering on a board's surface.
 * @param {SVGSVGElement} surface
 * @param {SVGGElement} zones
 * @param {Gestures} gestures
 */
export function watchPointer(surface, zones, gestures) {
  /** @type {{id: number, place: number, x: number, y: number, time: number, dragging: boolean} | null} */
  let press = null;

  /**
   * Return an event's SVG coordinates, and the place that is there.
   * @param {PointerEvent} event
   */
  function locate(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(surface.getScreenCTM()?.inverse());
    const zone = /** @type {SVGRectElement[]} */ ([...zones.children]).find((rect) => {
      const [left, top] = [rect.x.baseVal.value, rect.y.baseVal.value];
      return x >= left && x <= left + rect.width.baseVal.value && y >= top && y <= top + rect.height.baseVal.value;
    });
    return { xy: { x, y }, place: zone ? Number(zone.dataset.place) : null };
  }

  /**
   * Return the name of the piece that an event is on, if any.
   * @param {Event} event
   */
  const pieceUnder = (event) =>
    /** @type {Element} */ (event.target).closest("[data-piece]")?.getAttribute("data-piece");

  surface.addEventListener("pointerdown", (event) => {
    if (press?.dragging) return;
    const piece = pieceUnder(event);
    if (piece) {
      if (event.button === 0) gestures.tapPiece(piece);
      return;
    }
    // A second finger that lands before the first has lifted must not swallow its tap.
    if (press) gestures.tap(press.place, false);
    const { place } = locate(event);
    const { pointerId: id, clientX: x, clientY: y, timeStamp: time } = event;
    press = place === null ? null : { id, place, x, y, time, dragging: false };
    if (press) surface.setPointerCapture(event.pointerId);
    gestures.point(place);
  });

  surface.addEventListener("pointermove", (event) => {
    const { xy, place } = locate(event);
    if (!press) {
      gestures.point(pieceUnder(event) ? null : place);
    } else if (press.id === event.pointerId) {
      const slid = Math.hypot(event.clientX - press.x, event.clientY - press.y) > TAP_DISTANCE;
      press.dragging ||= slid && gestures.canPickUp(press.place);
      if (press.dragging) gestures.drag(press.place, xy, place);
    }
  });

  /**
   * End a press, as a drop or a tap.
   * @param {PointerEvent} event
   */
  function release(event) {
    if (press?.id !== event.pointerId) return;
    const { place: source, dragging, x, y, time } = press;
    press = null;
    const place = event.type === "pointerup" ? locate(event).place : null;
    // A hasty tap slides a little; a checker carried away and back again is only put down.
    const quick = place === source && event.timeStamp - time < TAP_TIME;
    const still = event.type === "pointerup" && Math.hypot(event.clientX - x, event.clientY - y) <= TAP_DISTANCE;
    if (dragging) gestures.drop(source, place === source ? null : place);
    if (dragging ? quick : still || place === source) gestures.tap(source, event.button === 2);
    gestures.point(event.pointerType === "mouse" ? place : null);
  }

  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", () => press || gestures.point(null));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}
