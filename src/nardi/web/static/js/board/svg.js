/** @typedef {{x: number, y: number}} Coordinates */

/**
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

/** A CSS transform. @param {Coordinates} spot */
export const cssTransform = ({ x, y }, scale = 1, degrees = 0) =>
  `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${scale})`;

/** Markup for each of `count` things. @param {number} count @param {(index: number) => string} draw */
export const repeat = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** How long an animation may take for this person. @param {number} milliseconds */
export const animationTime = (milliseconds) => (reducedMotion.matches ? 0 : milliseconds);
