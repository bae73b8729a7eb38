// The thirty checkers. Handed a position, they take it at once and then travel to where they belong,
// from wherever they are to be seen, so that nothing has to wait for an animation.
import { BAR, OFF, PLACES, SIDES } from "./position.js";
import { motion, placed, svg } from "./svg.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {Checkers, Side} from "./position.js" */
/** @import {Spot} from "./svg.js" */

const LIFTED = 1.14;
const TALLEST_UNLABELLED = 5;

class Checker {
  /** @param {Side} side */
  constructor(side) {
    this.label = svg("text", { class: "count" });
    this.node = svg(
      "g",
      { class: `checker ${side}` },
      svg("use", { href: `#${side}-checker`, class: "flat" }),
      svg("use", { href: `#${side}-slab`, class: "slab" }),
      svg("circle", { class: "halo", r: 47 }),
      svg("circle", { class: "dot", r: 9 }),
      this.label,
    );
    /** @type {Spot | null} */
    this.spot = null;
    /** @type {Animation | null} */
    this.flight = null;
  }

  /** Writing an unchanged value would still restyle the whole drawing. @param {number} place @param {string} label */
  describe(place, label) {
    if (this.label.textContent !== label) this.label.textContent = label;
    if (this.node.dataset.at !== String(place)) this.node.dataset.at = String(place);
  }

  /** @returns {Spot | null} */
  get seenAt() {
    if (this.flight?.playState !== "running") return this.spot;
    const { e: x, f: y } = new DOMMatrix(getComputedStyle(this.node).transform);
    return { x, y };
  }

  /** @param {Spot} spot */
  put(spot, scale = 1) {
    this.flight?.cancel();
    this.spot = spot;
    this.node.style.transform = placed(spot, scale);
  }

  /** @param {Spot} spot @param {number} duration */
  travel(spot, duration, delay = 0) {
    if (this.spot?.x === spot.x && this.spot.y === spot.y) return;
    const from = this.seenAt;
    this.put(spot);
    if (!from || !duration) return;
    const far = Math.hypot(spot.x - from.x, spot.y - from.y) > 90;
    const halfway = { x: (from.x + spot.x) / 2, y: (from.y + spot.y) / 2 };
    this.flight = this.node.animate(
      { transform: [placed(from), placed(halfway, far ? LIFTED : 1), placed(spot)] },
      { duration: far ? duration : duration / 2, delay, easing: "cubic-bezier(.3,0,.2,1)", fill: "backwards" },
    );
  }
}

export class CheckerLayer {
  node = svg("g", { class: "checkers" });
  /** @type {Record<Side, Checker[][]>} */
  #stacks = { white: PLACES.map(() => []), black: PLACES.map(() => []) };
  /** @type {Checker | null} */
  #held = null;

  /** @param {Geometry} geometry @param {Checkers} checkers @param {number} duration of a move, in ms */
  show(geometry, checkers, duration) {
    const time = motion(duration);
    for (const side of SIDES) {
      this.#restack(side, checkers[side]);
      this.#stacks[side].forEach((stack, place) =>
        stack.forEach((checker, index) => {
          const tall = stack.length > TALLEST_UNLABELLED && place !== OFF && index === stack.length - 1;
          checker.describe(place, tall ? String(stack.length) : "");
          // A hit checker waits for the one that hits it.
          const delay = place === BAR && checker.node.classList.contains("in-play") ? time * 0.6 : 0;
          checker.node.classList.toggle("in-play", place !== BAR && place !== OFF);
          if (checker !== this.#held) checker.travel(geometry.slot(side, place, index, stack.length), time, delay);
        }),
      );
    }
  }

  /** Take checkers from the stacks with too many and give them to those with too few. @param {Side} side @param {number[]} counts */
  #restack(side, counts) {
    const stacks = this.#stacks[side];
    const loose = stacks.flatMap((stack, place) => stack.splice(counts[place]).reverse());
    stacks.forEach((stack, place) => {
      while (stack.length < counts[place]) {
        const checker = loose.shift() ?? new Checker(side);
        stack.push(checker);
        this.node.append(checker.node);
      }
    });
    for (const checker of loose) checker.node.remove();
  }

  /** Give a class to the top checker of each place listed; a place listed twice marks two. @param {string} name @param {Side} side @param {number[]} places */
  mark(name, side, places) {
    for (const each of SIDES) {
      this.#stacks[each].forEach((stack, place) => {
        const wanted = each === side ? places.filter((listed) => listed === place).length : 0;
        stack.forEach((checker, index) => checker.node.classList.toggle(name, index >= stack.length - wanted));
      });
    }
  }

  /** Carry the top checker of a place under the pointer. @param {Side} side @param {number} place @param {Spot} spot */
  carry(side, place, spot) {
    if (!this.#held) {
      this.#held = this.#stacks[side][place].at(-1) ?? null;
      if (this.#held) this.node.append(this.#held.node);
    }
    this.#held?.put(spot, LIFTED);
  }

  release() {
    this.#held = null;
  }

  /** @param {Side} side @param {number} place */
  shake(side, place) {
    const face = this.#stacks[side][place].at(-1)?.node.firstElementChild;
    face?.animate({ translate: ["0", "-7px", "7px", "-4px", "0"] }, motion(260));
  }
}
