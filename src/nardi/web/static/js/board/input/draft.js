// The play that a person is putting together: a path through the server's graph of partial plays.
import { OFF, afterSteps } from "../position.js";
import { spentDice, makeThrow } from "../rolls.js";

/** @import {Scene} from "../board.js" */
/** @import {Checkers, Layout, Side, Step} from "../position.js" */
/** @import {Edge, PlayGraph} from "../../api-types.js" */
/** @typedef {{checkers: Checkers, layout: Layout, side: Side}} Start The position before the play, and who makes it. */

export class Draft {
  #graph;
  #start;
  /** One entry for each gesture, so that one undo takes back one gesture. @type {Edge[][]} */
  #gestures = [];

  /** @param {PlayGraph} graph @param {number[]} dice in the order in which taps use them @param {Start} start */
  constructor(graph, dice, start) {
    this.#graph = graph;
    this.#start = start;
    this.dice = dice;
  }

  /** The position after the steps made so far. */
  get checkers() {
    const { checkers, layout, side } = this.#start;
    return afterSteps(checkers, layout, side, this.steps);
  }

  /** How many of the mover's checkers are on a place now. @param {number} place */
  count(place) {
    return this.checkers[this.#start.side][place];
  }

  /** What a board needs to show this draft. @param {string | number} id of the roll @param {boolean} [targets] whether to mark what is legal @returns {Pick<Scene, "mover" | "checkers" | "thrown" | "destinations">} */
  scene(id, targets = true) {
    const { side } = this.#start;
    return {
      mover: side,
      checkers: this.checkers,
      thrown: { ...makeThrow(id, side, this.dice, this.steps), offer: this.finished ? "confirm" : "swap" },
      destinations: new Map(targets ? this.sources.map((source) => [source, this.targets(source)]) : []),
    };
  }

  /** @returns {Step[]} */
  get steps() {
    return this.#gestures.flat().map(({ source, target, die, hit }) => ({ source, target, die, hit }));
  }

  get #node() {
    return this.#gestures.at(-1)?.at(-1)?.node ?? 0;
  }

  get finished() {
    return this.#edges(this.#node).length === 0;
  }

  get forced() {
    return this.#graph.plays <= 1;
  }

  /** The places from which a checker can move. */
  get sources() {
    return [...new Set(this.#edges(this.#node).map((edge) => edge.source))];
  }

  /** A node's steps, by the first die first. @param {number} node */
  #edges(node) {
    return [...this.#graph.nodes[node].edges].sort((a, b) => this.dice.indexOf(a.die) - this.dice.indexOf(b.die));
  }

  /** Every way that one checker can go, by one die or several. @param {number} node @param {number | null} source any, if null @returns {Edge[][]} */
  #routes(node, source) {
    return this.#edges(node)
      .filter((edge) => source === null || edge.source === source)
      .flatMap((edge) => [[edge], ...this.#routes(edge.node, edge.target).map((rest) => [edge, ...rest])]);
  }

  /** @param {number} node @param {number | null} source @param {number} target */
  #routesTo(node, source, target) {
    return this.#routes(node, source).filter((route) => route.at(-1)?.target === target);
  }

  /** @param {number} source */
  targets(source) {
    return [...new Set(this.#routes(this.#node, source).map((route) => route[route.length - 1].target))];
  }

  /** One step by the first die that can, or by the last. @param {number} source @param {boolean} [byLast] */
  tap(source, byLast = false) {
    const edge = this.#edges(this.#node).filter((each) => each.source === source).at(byLast ? -1 : 0);
    return this.#make(edge && [edge]);
  }

  /** @param {number} source @param {number} die */
  step(source, die) {
    const edge = this.#edges(this.#node).find((each) => each.source === source && each.die === die);
    return this.#make(edge && [edge]);
  }

  /** @param {number} source @param {number} target */
  drag(source, target) {
    return this.#make(simplestRoute(this.#routesTo(this.#node, source, target)));
  }

  /** Bring two checkers to a place, or failing that one. @param {number} target */
  makePoint(target) {
    const singles = this.#routesTo(this.#node, null, target);
    const pairs = singles.flatMap((first) =>
      this.#routesTo(first[first.length - 1].node, null, target).map((second) => [...first, ...second]),
    );
    return this.#make(simplestRoute(pairs) ?? simplestRoute(singles));
  }

  /** @param {Edge[] | undefined} route @returns {Step[] | undefined} the steps made, if any */
  #make(route) {
    if (route) this.#gestures.push(route);
    return route;
  }

  undo() {
    return Boolean(this.#gestures.pop());
  }

  clear() {
    this.#gestures = [];
  }

  /** Give the next die that is still to be played the first turn, and say which are left. */
  swap() {
    const spent = spentDice(this.dice, this.steps);
    const left = this.dice.filter((_, index) => !spent[index]);
    const shift = Math.max(0, left.findIndex((die) => die !== left[0]));
    const rotated = [...left.slice(shift), ...left.slice(0, shift)];
    this.dice = this.dice.map((die, index) => (spent[index] ? die : (rotated.shift() ?? die)));
    return this.dice.filter((_, index) => !spent[index]);
  }
}

/** The route with the fewest steps, then the fewest hits, then the least waste in bearing off. @param {Edge[][]} routes @returns {Edge[] | undefined} */
function simplestRoute(routes) {
  /** @param {Edge[]} route */
  const cost = (route) => route.reduce((sum, edge) => sum + 1000 + (edge.hit ? 100 : 0) + (edge.target === OFF ? edge.die : 0), 0);
  return routes.sort((a, b) => cost(a) - cost(b))[0];
}
