// The thirty checkers. They take a new position at once and are then animated from wherever they are on the screen, so
// that nothing has to wait for an animation.
import { BAR, OFF, PLACES, SIDES } from "./position.js";
import { animationTime, cssTransform, svg } from "./svg.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {Checkers, Side} from "./position.js" */
/** @import {Coordinates} from "./svg.js" */

const LIFTED_SCALE = 1.14;
const TALLEST_UNLABELLED = 5;

class Checker {
  /**
   * Create a checker of one side.
   * @param {Side} side
   */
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
    /** @type {Coordinates | null} */
    this.xy = null;
    /** @type {Animation | null} */
    this.animation = null;
  }

  /**
   * Record the checker's place and label. Writing an unchanged value would still restyle the whole drawing.
   * @param {number} place
   * @param {string} label
   */
  setPlace(place, label) {
    if (this.label.textContent !== label) this.label.textContent = label;
    if (this.node.dataset.at !== String(place)) this.node.dataset.at = String(place);
  }

  /**
   * Return where the checker is on the screen, even during an animation.
   * @returns {Coordinates | null}
   */
  get shownAt() {
    if (this.animation?.playState !== "running") return this.xy;
    const { e: x, f: y } = new DOMMatrix(getComputedStyle(this.node).transform);
    return { x, y };
  }

  /**
   * Place the checker without an animation.
   * @param {Coordinates} xy
   */
  put(xy, scale = 1) {
    this.animation?.cancel();
    this.xy = xy;
    this.node.style.transform = cssTransform(xy, scale);
  }

  /**
   * Animate the checker to new coordinates.
   * @param {Coordinates} xy
   * @param {number} duration
   */
  animateTo(xy, duration, delay = 0) {
    if (this.xy?.x === xy.x && this.xy.y === xy.y) return;
    const from = this.shownAt;
    this.put(xy);
    if (!from || !duration) return;
    const far = Math.hypot(xy.x - from.x, xy.y - from.y) > 90;
    const halfway = { x: (from.x + xy.x) / 2, y: (from.y + xy.y) / 2 };
    this.animation = this.node.animate(
      { transform: [cssTransform(from), cssTransform(halfway, far ? LIFTED_SCALE : 1), cssTransform(xy)] },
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

  /**
   * Move the checkers to a position.
   * @param {Geometry} geometry
   * @param {Checkers} checkers
   * @param {number} duration of a move, in ms
   */
  show(geometry, checkers, duration) {
    const time = animationTime(duration);
    for (const side of SIDES) {
      this.#restack(side, checkers[side]);
      for (const [place, stack] of this.#stacks[side].entries()) {
        for (const [index, checker] of stack.entries()) {
          const tall = stack.length > TALLEST_UNLABELLED && place !== OFF && index === stack.length - 1;
          checker.setPlace(place, tall ? String(stack.length) : "");
          // A hit checker waits for the one that hits it.
          const delay = place === BAR && checker.node.classList.contains("in-play") ? time * 0.6 : 0;
          checker.node.classList.toggle("in-play", place !== BAR && place !== OFF);
          if (checker !== this.#held) checker.animateTo(geometry.slot(side, place, index, stack.length), time, delay);
        }
      }
    }
  }

  /**
   * Take checkers from the stacks with too many and give them to those with too few.
   * @param {Side} side
   * @param {number[]} counts
   */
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

  /**
   * Give a class to the top checker of each place listed; a place listed twice marks two.
   * @param {string} name
   * @param {Side} side
   * @param {number[]} places
   */
  mark(name, side, places) {
    for (const each of SIDES) {
      this.#stacks[each].forEach((stack, place) => {
        const wanted = each === side ? places.filter((listed) => listed === place).length : 0;
        for (const [index, { node }] of stack.entries()) node.classList.toggle(name, index >= stack.length - wanted);
      });
    }
  }

  /**
   * Move the top checker of a place along with the pointer.
   * @param {Side} side
   * @param {number} place
   * @param {Coordinates} xy
   */
  drag(side, place, xy) {
    if (!this.#held) {
      this.#held = this.#stacks[side][place].at(-1) ?? null;
      if (this.#held) this.node.append(this.#held.node);
    }
    this.#held?.put(xy, LIFTED_SCALE);
  }

  release() {
    this.#held = null;
  }

  /**
   * Shake the top checker of a place.
   * @param {Side} side
   * @param {number} place
   */
  shake(side, place) {
    const face = this.#stacks[side][place].at(-1)?.node.firstElementChild;
    face?.animate({ translate: ["0", "-7px", "7px", "-4px", "0"] }, animationTime(260));
  }
}
