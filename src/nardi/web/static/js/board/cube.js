// The doubling cube on the board.
import { otherSide } from "./position.js";
import { cssTransform, svg } from "./svg.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {Side} from "./position.js" */
/**
 * @typedef {object} Cube
 * @property {number} value
 * @property {Side | null} owner
 * @property {Side | null} [offeredBy] While it is on offer, it lies large in front of the other side.
 * @property {boolean} [ready] Whether a tap on it would raise.
 * @property {boolean} [tappable] Whether it takes a tap even so. If not, the tap goes to the bar beneath it.
 */

export class CubeLayer {
  #value = svg("text");
  node = svg(
    "g",
    { class: "cube", "data-piece": "cube" },
    svg("use", { href: "#white-die" }),
    svg("rect", { class: "cube-inlay", x: -33, y: -33, width: 66, height: 66, rx: 12 }),
    this.#value,
  );

  /**
   * Draw the cube, or hide it if there is none.
   * @param {Geometry} geometry
   * @param {Cube | undefined} cube
   */
  show(geometry, cube) {
    this.node.classList.toggle("absent", !cube);
    this.node.classList.toggle("ready", Boolean(cube?.ready));
    this.node.classList.toggle("tappable", Boolean(cube?.ready || cube?.tappable));
    if (!cube) return;
    const text = String(cube.value);
    this.#value.textContent = text;
    this.#value.setAttribute("font-size", String(Math.min(48, 88 / text.length)));
    this.node.dataset.owner = cube.owner ?? "";
    const middle = geometry.breadth / 2;
    if (cube.offeredBy) {
      const u = geometry.diceCentre(otherSide(cube.offeredBy));
      this.node.style.transform = cssTransform(geometry.xy(u, middle), 1.45, -6);
    } else {
      const v = cube.owner ? geometry.inward(cube.owner === geometry.near, 22) : middle;
      this.node.style.transform = cssTransform(geometry.xy(geometry.middle, v), 0.98);
    }
  }
}
