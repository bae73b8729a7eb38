// One game's winning chances, White's from the foot, with a dot for each error.
import { svg } from "../board/svg.js";
import { fill, html } from "../common/dom.js";

/** @import {Move} from "../coach/shapes.js" */

export class Graph {
  #node;
  #count = 0;
  #cursor = html("span", { class: "cursor" });

  /** @param {HTMLElement} node @param {(place: number) => void} go */
  constructor(node, go) {
    this.#node = node;
    /** @param {PointerEvent} event */
    const follow = ({ buttons, clientX }) => {
      const { left, width } = node.getBoundingClientRect();
      if (buttons === 1 && this.#count) go(Math.max(0, Math.min(this.#count - 1, Math.floor(((clientX - left) / width) * this.#count))));
    };
    node.addEventListener("pointerdown", follow);
    node.addEventListener("pointermove", follow);
  }

  /** @param {number} place */
  #x(place) {
    return (100 * (place + 0.5)) / this.#count;
  }

  /** @param {Move[]} moves @param {string} caption */
  draw(moves, caption) {
    this.#count = moves.length;
    const heights = moves.map((move) => 96 - 92 * move.whites_chance);
    const line = heights.map((y, place) => `L${this.#x(place)} ${y}`).join("");
    const area = svg("path", { d: `M0 100V${heights[0] ?? 50}${line}H100V100z` });
    const dots = moves.map(({ verdict }, place) => {
      const dot = verdict.size && html("span", { class: `dot ${verdict.size}` });
      if (dot) Object.assign(dot.style, { left: `${this.#x(place)}%`, top: `${heights[place]}%` });
      return dot;
    });
    const chart = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" }, area, svg("path", { class: "even", d: "M0 50H100" }));
    fill(this.#node, chart, this.#cursor, ...dots, html("figcaption", {}, caption));
  }

  /** @param {number} place */
  mark(place) {
    this.#cursor.style.left = `${this.#x(place)}%`;
  }
}
