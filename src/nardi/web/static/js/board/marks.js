// What is drawn on the board besides its pieces: numbers, targets, traces and arrows.
import { RAIL_WIDTH } from "./geometry.js";
import { BAR, OFF, POINTS } from "./position.js";
import { svg } from "./svg.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {Checkers, Move, Side} from "./position.js" */
/** @import {Coordinates} from "./svg.js" */

/**
 * Return the font size, in the board's units, that makes point numbers 12 px on the screen, if the rail can hold that.
 * @param {Geometry} geometry
 * @param {number} scale the pixels in a unit
 */
export function numberSize(geometry, scale) {
  // On an upright board two digits lie across the rail, and otherwise only their height does.
  const largest = RAIL_WIDTH * (geometry.upright ? 0.89 : 1.18);
  return Math.min(largest, Math.max(21, 12 / scale));
}

/**
 * Draw the point numbers in a side's numbering.
 * @param {Geometry} geometry
 * @param {Side} side
 */
export function pointNumbers(geometry, side) {
  return POINTS.map((point) => svg("text", geometry.within(side, point, 1 - RAIL_WIDTH / 2), String(point)));
}

/**
 * Draw the rectangles that take touches, named in a side's numbering.
 * @param {Geometry} geometry
 * @param {Side} side
 * @param {number} tray the place that the tray stands for
 */
export function zones(geometry, side, tray) {
  return [tray, BAR, ...POINTS].map((place) =>
    svg("rect", { class: "zone", "data-place": place, ...geometry.zone(side, place) }),
  );
}

/**
 * Return where the next checker to arrive on a place would lie.
 * @param {Geometry} geometry
 * @param {Side} side
 * @param {number} place
 * @param {number} count
 */
const nextSlot = (geometry, side, place, count) => geometry.slot(side, place, count, count + 1);

/**
 * Draw the mark on a place to which a checker can move.
 * @param {Geometry} geometry
 * @param {Side} side
 * @param {Checkers} checkers
 * @param {number} place
 * @param {string} kind
 */
export function target(geometry, side, checkers, place, kind) {
  const attributes = { class: `target ${kind}`, "data-target": place };
  if (place === OFF) return svg("rect", { ...attributes, rx: 6, ...geometry.box(geometry.tray(side)) });
  const { x, y } = nextSlot(geometry, side, place, checkers[side][place]);
  return svg("circle", { ...attributes, cx: x, cy: y, r: 42 });
}

/**
 * Return the places that a finished play left and reached, once for each checker.
 * @param {Move[]} moves
 */
export function playEnds(moves) {
  /** @type {number[]} */
  const left = [];
  /** @type {number[]} */
  const reached = [];
  for (const { source, target } of moves) {
    if (reached.includes(source)) reached.splice(reached.indexOf(source), 1);
    else left.push(source);
    reached.push(target);
  }
  return { left, reached };
}

/**
 * Draw a ring where each checker was.
 * @param {Geometry} geometry
 * @param {Side} side
 * @param {Checkers} checkers
 * @param {number[]} places
 */
export function traces(geometry, side, checkers, places) {
  const counts = [...checkers[side]];
  return places.map((place) => {
    const { x, y } = nextSlot(geometry, side, place, counts[place]++);
    return svg("circle", { class: "trace", cx: x, cy: y, r: 38 });
  });
}

/**
 * Draw a curved arrow that widens towards its head.
 * @param {Coordinates} from
 * @param {Coordinates} to
 * @param {Coordinates} centre which it bows towards
 * @param {boolean} mistaken
 */
function arrow(from, to, centre, mistaken) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const toCentre = Math.cos(angle) * (centre.y - middle.y) - Math.sin(angle) * (centre.x - middle.x);
  // A mistaken one bows less, so that it shows beside another that goes the same way.
  const bow = (toCentre < 0 ? -1 : 1) * Math.min(110, length * 0.24) * (mistaken ? -0.2 : 1);
  const slope = Math.atan2(-bow, length / 2);
  /**
   * Return a corner of the arrow's head, `back` from its tip.
   * @param {number} back
   * @param {number} aside
   */
  const head = (back, aside) =>
    `${length - back * Math.cos(slope) - aside * Math.sin(slope)} ${aside * Math.cos(slope) - back * Math.sin(slope)}`;
  const outline = `M0-5Q${length / 2} ${bow - 8} ${head(38, -10)}
    L${head(44, -27)} ${head(0, 0)} ${head(44, 27)} ${head(38, 10)}
    Q${length / 2} ${bow + 8} 0 5A5 5 0 0 1 0-5z`;
  const transform = `translate(${from.x} ${from.y}) rotate(${(angle * 180) / Math.PI})`;
  return svg("path", { class: mistaken ? "arrow mistaken" : "arrow", d: outline, transform });
}

/**
 * Draw an arrow for each move.
 * @param {Geometry} geometry
 * @param {Side} side
 * @param {Checkers} checkers before the moves
 * @param {Move[]} moves
 */
export function arrows(geometry, side, checkers, moves, mistaken = false) {
  const counts = [...checkers[side]];
  const centre = { x: geometry.width / 2, y: geometry.height / 2 };
  return moves.map(({ source, target }) => {
    const from = geometry.slot(side, source, counts[source] - 1, Math.max(counts[source], checkers[side][source]));
    const to = nextSlot(geometry, side, target, counts[target]);
    counts[source] -= 1;
    counts[target] += 1;
    return arrow(from, to, centre, mistaken);
  });
}
