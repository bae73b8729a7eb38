// The dice on the board.
import { animationTime, cssTransform, svg } from "./svg.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {Side} from "./position.js" */
/** @import {Coordinates} from "./svg.js" */
/** @typedef {{value: number, side: Side, spent?: boolean}} Die A value of 0 is a die not yet thrown. */
/**
 * @typedef {object} Throw
 * @property {string} id Dice tumble when this changes.
 * @property {boolean} [still] These were thrown earlier, whatever their id.
 * @property {Die[]} dice Each lies in its own side's half.
 * @property {"roll" | "swap" | "confirm"} [offer] What a tap on them would do.
 */

export const ROLL_TIME = 560;
const SIZE = 1.12;
const SPACING = 112;
const GAP = 20;
// Each pair is two pips, opposite each other about the middle.
const PIP_PAIRS = [
  [],
  [],
  [[1, -1]],
  [[1, -1]],
  [
    [1, -1],
    [1, 1],
  ],
  [
    [1, -1],
    [1, 1],
  ],
  [
    [1, -1],
    [1, 1],
    [1, 0],
  ],
];
const BADGES = { confirm: "M-14 1l10 10 19-21", roll: "M14-7A16 16 0 1 0 16 3M16-19v13H3" };

/**
 * Draw the pips of a die, or a question mark for one not yet rolled.
 * @param {number} value
 */
export function dieFace(value) {
  if (!value) return svg("g", { class: "pips" }, svg("text", { class: "unthrown" }, "?"));
  const spots = PIP_PAIRS[value].flatMap(([x, y]) => [
    [x, y],
    [-x, -y],
  ]);
  if (value % 2) spots.push([0, 0]);
  const pips = spots.map(([x, y]) => svg("circle", { cx: x * GAP, cy: y * GAP, r: value === 1 ? 11 : 7.6 }));
  return svg("g", { class: value === 1 ? "pips ace" : "pips" }, ...pips);
}

/**
 * Bounce a die in from its player's rail, with other faces flashing by.
 * @param {SVGGElement} die
 * @param {Coordinates} from
 * @param {Coordinates} to
 * @param {number} tilt
 * @param {number} order
 */
function animateRoll(die, from, to, tilt, order) {
  const duration = animationTime(ROLL_TIME - 40 * order);
  if (!duration) return;
  const spin = order % 2 ? -430 : 500;
  const transform = [
    [0, 1.5],
    [0.45, 1],
    [0.72, 1.22],
    [0.9, 0.97],
    [0.97, 1.06],
    [1, 1],
  ].map(([part, scale]) => {
    const xy = { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
    return cssTransform(xy, scale * SIZE, tilt + spin * (1 - part));
  });
  die.animate({ transform, opacity: [0, 1, 1, 1, 1, 1] }, duration);
  const flash = duration / 7;
  die.lastElementChild?.animate({ opacity: [0, 0] }, 4 * flash);
  for (let turn = 0; turn < 4; turn += 1) {
    const passing = die.appendChild(dieFace(((turn * 5 + order * 2 + 2) % 6) + 1));
    passing.setAttribute("opacity", "0");
    passing.animate({ opacity: [1, 1] }, { delay: turn * flash, duration: flash }).onfinish = () => passing.remove();
  }
}

export class DiceLayer {
  node = svg("g", { class: "dice" });
  #id = "";
  /** @type {Map<string, SVGGElement>} */
  #shown = new Map();

  /**
   * Draw the dice, and animate them if they are a new roll.
   * @param {Geometry} geometry
   * @param {Throw | undefined} thrown
   * @param {boolean} animated
   */
  show(geometry, thrown, animated) {
    const dice = thrown?.dice ?? [];
    const fresh = thrown !== undefined && !thrown.still && thrown.id !== this.#id;
    const earlier = fresh ? new Map() : this.#shown;
    if (fresh) this.#id = thrown.id;
    this.#shown = new Map();
    this.node.dataset.offer = thrown?.offer ?? "";

    dice.forEach(({ value, side, spent }, index) => {
      const twins = dice.slice(0, index).filter((die) => die.value === value && die.side === side).length;
      const key = `${side} ${value} ${twins}`;
      const die =
        earlier.get(key) ?? svg("g", { "data-value": value }, svg("use", { href: `#${side}-die` }), dieFace(value));
      this.#shown.set(key, die);
      const row = dice.filter((each) => each.side === side);
      const xy = this.#dieCoordinates(geometry, side, row.indexOf(dice[index]) - (row.length - 1) / 2);
      const tilt = ((value * 7 + twins * 11 + 3) % 15) - 7;
      die.setAttribute("class", `die ${side}${spent ? " spent" : ""}`);
      die.style.transform = cssTransform(xy, SIZE, tilt);
      if (die.parentNode) return;
      this.node.prepend(die);
      // Each leaves the rail opposite where it will lie, so that none passes through another.
      const rail = geometry.xy(0, geometry.inward(side === geometry.near, 60));
      const origin = geometry.upright ? { x: rail.x, y: xy.y } : { x: xy.x, y: rail.y };
      if (fresh && animated && value && !spent) animateRoll(die, origin, xy, tilt, index);
    });

    const kept = new Set(this.#shown.values());
    for (const child of [...this.node.children]) if (!kept.has(/** @type {SVGGElement} */ (child))) child.remove();
    if (thrown?.offer) this.#addTapZone(geometry, dice, thrown.offer);
  }

  /**
   * Return where a die lies.
   * @param {Geometry} geometry
   * @param {Side} side
   * @param {number} offset from the middle, in dice
   */
  #dieCoordinates(geometry, side, offset) {
    const { x, y } = geometry.xy(geometry.diceCentre(side), geometry.breadth / 2);
    return geometry.upright ? { x, y: y + offset * SPACING } : { x: x + offset * SPACING, y };
  }

  /**
   * Add the zone that takes a tap on the dice, and a badge that says what the tap does.
   * @param {Geometry} geometry
   * @param {Die[]} dice
   * @param {"roll" | "swap" | "confirm"} offer
   */
  #addTapZone(geometry, dice, offer) {
    const side = dice[0].side;
    const count = dice.filter((die) => die.side === side).length;
    const along = (count + (offer === "swap" ? 0 : 1.6)) * SPACING;
    const area = { u: geometry.diceCentre(side) - along / 2, v: geometry.breadth / 2 - 58, along, over: 116 };
    if (offer !== "swap") {
      const { x, y } = this.#dieCoordinates(geometry, side, count / 2 + 0.34);
      const marks = [svg("circle", { r: 33 }), svg("path", { d: BADGES[offer] })];
      this.node.append(svg("g", { class: "badge", transform: `translate(${x} ${y})` }, ...marks));
    }
    const repeatable = offer === "swap" ? "board" : "";
    this.node.append(
      svg("rect", { class: "zone", "data-piece": "dice", "data-repeatable": repeatable, ...geometry.box(area) }),
    );
  }
}
