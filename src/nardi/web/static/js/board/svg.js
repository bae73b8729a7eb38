// Helpers that create and place SVG elements.

/** @typedef {{x: number, y: number}} Coordinates */

/**
 * Make an SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * Return the CSS transform that puts a piece at these coordinates.
 * @param {Coordinates} xy
 */
export const cssTransform = ({ x, y }, scale = 1, degrees = 0) =>
  `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${scale})`;

/**
 * Join the markup of `count` things.
 * @param {number} count
 * @param {(index: number) => string} draw
 */
export const repeat = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Return how long an animation may take: no time at all if the reader asks for reduced motion.
 * @param {number} milliseconds
 */
export const animationTime = (milliseconds) => (reducedMotion.matches ? 0 : milliseconds);
