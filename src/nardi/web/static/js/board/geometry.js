// Where everything lies. The board is laid out along `u`, which runs beside the points towards the near side's home,
// and across `v`, which runs from the far row to the near one. On an upright screen it is turned a quarter, so that its
// twelve columns share the screen's long edge.
import { BAR, OFF, START, opponentsPoint } from "./position.js";

/** @import {Layout, Side} from "./position.js" */
/** @import {Coordinates} from "./svg.js" */
/** @typedef {{u: number, v: number, along: number, over: number}} Area */
/** @typedef {{layout: Layout, near: Side, mirrored: boolean}} Seating */

export const POINT_WIDTH = 100;
const CHECKER_SIZE = 93;
export const RAIL_WIDTH = 44;
export const BAR_WIDTH = 108;
export const HALF_WIDTH = 6 * POINT_WIDTH;
const END_WIDTH = 34;
const WALL_WIDTH = 20;
const TRAY_WIDTH = 100;
const NARROWEST = 780;
const WIDEST = 1150;
const DICE_LANE = 112;

export class Geometry {
  /**
   * Lay a board out in the space available.
   * @param {number} width
   * @param {number} height of the space available, in pixels
   * @param {Seating} seating
   */
  constructor(width, height, { layout, near, mirrored }) {
    this.layout = layout;
    this.near = near;
    this.upright = height > width;
    // On opposed routes White travels clockwise; every other route runs the other way.
    this.homeLeft = (layout === "opposed" && near === "white") !== mirrored;

    const trayEnd = WALL_WIDTH + TRAY_WIDTH + WALL_WIDTH;
    const first = layout === "shifted" ? trayEnd : END_WIDTH;
    this.halves = [first, first + HALF_WIDTH + BAR_WIDTH];
    this.middle = first + HALF_WIDTH + BAR_WIDTH / 2;
    this.length = first + 2 * HALF_WIDTH + BAR_WIDTH + trayEnd;
    const fitting = (this.length * Math.min(width, height)) / Math.max(width, height);
    this.breadth = Math.round(Math.min(WIDEST, Math.max(NARROWEST, fitting)));
    this.inner = this.breadth - 2 * RAIL_WIDTH;
    this.stackLength = Math.min(5 * CHECKER_SIZE, (this.inner - DICE_LANE) / 2);
    this.width = this.upright ? this.breadth : this.length;
    this.height = this.upright ? this.length : this.breadth;
  }

  /**
   * Convert board coordinates to SVG coordinates.
   * @param {number} u
   * @param {number} v
   * @returns {Coordinates}
   */
  xy(u, v) {
    if (this.upright) return { x: this.homeLeft ? v : this.breadth - v, y: u };
    return { x: this.homeLeft ? this.length - u : u, y: v };
  }

  /** Return the SVG transform that does what `xy` does. */
  get matrix() {
    const [origin, u, v] = [this.xy(0, 0), this.xy(1, 0), this.xy(0, 1)];
    return `matrix(${[u.x - origin.x, u.y - origin.y, v.x - origin.x, v.y - origin.y, origin.x, origin.y]})`;
  }

  /**
   * Return the `u` of a column's centre.
   * @param {number} column 0 to 11
   */
  columnMiddle(column) {
    return this.halves[column < 6 ? 0 : 1] + ((column % 6) + 0.5) * POINT_WIDTH;
  }

  /**
   * Return the `v` at a distance from a row's rail.
   * @param {boolean} nearRow
   * @param {number} depth how far in from that row's rail
   */
  inward(nearRow, depth) {
    return nearRow ? this.breadth - RAIL_WIDTH - depth : RAIL_WIDTH + depth;
  }

  /**
   * Return the column and the row of a place.
   * @param {Side} side
   * @param {number} place
   */
  columnAndRow(side, place) {
    const isNear = side === this.near;
    if (place === BAR) return { u: this.middle, nearRow: this.layout === "shared" ? isNear : !isNear };
    if (place === OFF || place === START) {
      const fromEnd = WALL_WIDTH + TRAY_WIDTH / 2;
      return { u: !isNear && this.layout === "shifted" ? fromEnd : this.length - fromEnd, nearRow: isNear };
    }
    const point = isNear ? place : opponentsPoint(this.layout, place);
    return { u: this.columnMiddle(point <= 12 ? 12 - point : point - 13), nearRow: point <= 12 };
  }

  /**
   * Return the SVG coordinates of a place, at a distance from its rail.
   * @param {Side} side
   * @param {number} place
   * @param {number} depth from the rail
   */
  within(side, place, depth) {
    const { u, nearRow } = this.columnAndRow(side, place);
    return this.xy(u, this.inward(nearRow, depth));
  }

  /**
   * Return the area that holds a side's checkers off the board.
   * @param {Side} side
   * @returns {Area}
   */
  tray(side) {
    const { u, nearRow } = this.columnAndRow(side, OFF);
    const v = nearRow ? this.inward(true, this.stackLength) : RAIL_WIDTH;
    return { u: u - TRAY_WIDTH / 2, v, along: TRAY_WIDTH, over: this.stackLength };
  }

  /**
   * Return where one checker of a stack lies. The checkers of a tall stack overlap.
   * @param {Side} side
   * @param {number} place
   * @param {number} index
   * @param {number} count
   */
  slot(side, place, index, count) {
    if (place === OFF) {
      const slab = Math.min(26, (this.stackLength - 22) / 15);
      return this.within(side, place, 5 + (index + 0.5) * slab + Math.floor(index / 5) * 5);
    }
    const space = place === BAR ? this.inner / 2 - 2.2 * CHECKER_SIZE : this.stackLength - CHECKER_SIZE - 4;
    const offset = index * Math.min(CHECKER_SIZE, space / Math.max(1, count - 1));
    const depth = place === BAR ? this.inner / 2 - 104 - offset : 2 + CHECKER_SIZE / 2 + offset;
    return this.within(side, place, depth);
  }

  /**
   * Return the rectangle that responds to a touch on a place, its rail included.
   * @param {Side} side
   * @param {number} place
   */
  zone(side, place) {
    const { u, nearRow } = this.columnAndRow(side, place);
    if (place === BAR) return this.box({ u: u - BAR_WIDTH / 2, v: 0, along: BAR_WIDTH, over: this.breadth });
    const along = place === OFF || place === START ? TRAY_WIDTH + 2 * WALL_WIDTH : POINT_WIDTH;
    const over = this.breadth / 2;
    return this.box({ u: u - along / 2, v: nearRow ? over : 0, along, over });
  }

  /**
   * Convert an area to an SVG rectangle.
   * @param {Area} area
   */
  box({ u, v, along, over }) {
    const [a, b] = [this.xy(u, v), this.xy(u + along, v + over)];
    const [width, height] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
    return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width, height };
  }

  /**
   * Return the `u` at which a side's dice lie: the middle of the half on its right.
   * @param {Side} side
   */
  diceCentre(side) {
    const homeHalf = (side === this.near) === (this.upright || !this.homeLeft);
    return this.halves[homeHalf ? 1 : 0] + HALF_WIDTH / 2;
  }
}
