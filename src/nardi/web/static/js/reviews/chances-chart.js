// A chart of one game's winning chances, White's from the bottom, with a dot for each error.
import { svg } from "../board/svg.js";
import { html, setChildren } from "../common/dom.js";

/** @import {ReviewedMoveResponse} from "../api-types.js" */

export class ChancesChart {
  #node;
  #count = 0;
  #cursor = html("span", { class: "cursor" });

  /**
   * Create a chart that reports the move that is pressed on.
   * @param {HTMLElement} node
   * @param {(index: number) => void} go
   */
  constructor(node, go) {
    this.#node = node;
    /**
     * Go to the move under the pointer, while it is pressed.
     * @param {PointerEvent} event
     */
    const seek = ({ buttons, clientX }) => {
      const { left, width } = node.getBoundingClientRect();
      if (buttons === 1 && this.#count)
        go(Math.max(0, Math.min(this.#count - 1, Math.floor(((clientX - left) / width) * this.#count))));
    };
    node.addEventListener("pointerdown", seek);
    node.addEventListener("pointermove", seek);
  }

  /**
   * Return a move's horizontal position, in per cent.
   * @param {number} index
   */
  #x(index) {
    return (100 * (index + 0.5)) / this.#count;
  }

  /**
   * Draw a game's moves.
   * @param {ReviewedMoveResponse[]} moves
   * @param {string} caption
   */
  draw(moves, caption) {
    this.#count = moves.length;
    const heights = moves.map((move) => 96 - 92 * move.whites_chance);
    const line = heights.map((y, index) => `L${this.#x(index)} ${y}`).join("");
    const area = svg("path", { d: `M0 100V${heights[0] ?? 50}${line}H100V100z` });
    const dots = moves.map(({ verdict }, index) => {
      const dot = verdict.size && html("span", { class: `dot ${verdict.size}` });
      if (dot) Object.assign(dot.style, { left: `${this.#x(index)}%`, top: `${heights[index]}%` });
      return dot;
    });
    const chart = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      area,
      svg("path", { class: "even", d: "M0 50H100" }),
    );
    setChildren(this.#node, chart, this.#cursor, ...dots, html("figcaption", {}, caption));
  }

  /**
   * Put the cursor on a move.
   * @param {number} index
   */
  mark(index) {
    this.#cursor.style.left = `${this.#x(index)}%`;
  }
}
