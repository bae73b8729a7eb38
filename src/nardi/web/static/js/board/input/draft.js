// The play that a person is putting together: a path through the server's graph of partial plays.
import { OFF, afterSteps } from "../position.js";
import { makeThrow, spentDice } from "../rolls.js";

/** @import {PlayGraph} from "../../api-types.js" */
/** @import {Scene} from "../board.js" */
/** @import {Checkers, Layout, Side, Step} from "../position.js" */
/** @typedef {Step & {node: number}} GraphEdge A step, and the node of the graph that it leads to. */
/** @typedef {{checkers: Checkers, layout: Layout, side: Side}} Start The position before the play, and who makes it. */
/** @typedef {{dice: number[], gestures: {source: number, die: number}[][]}} DraftRecord */

export class Draft {
  #graph;
  #start;
  /**
   * One entry for each gesture, so that one undo takes back one gesture.
   * @type {GraphEdge[][]}
   */
  #gestures = [];

  /**
   * Start a draft with no steps.
   * @param {PlayGraph} graph
   * @param {number[]} dice in the order in which taps use them
   * @param {Start} start
   */
  constructor(graph, dice, start) {
    this.#graph = graph;
    this.#start = start;
    this.dice = dice;
  }

  /** Return the position after the steps made so far. */
  get checkers() {
    const { checkers, layout, side } = this.#start;
    return afterSteps(checkers, layout, side, this.steps);
  }

  /**
   * Return how many of the mover's checkers are on a place now.
   * @param {number} place
   */
  count(place) {
    return this.checkers[this.#start.side][place];
  }

  /**
   * Return what a board needs to show this draft.
   * @param {string | number} id of the roll
   * @param {boolean} [targets] whether to mark what is legal
   * @returns {Pick<Scene, "mover" | "checkers" | "thrown" | "destinations">}
   */
  scene(id, targets = true) {
    const { side } = this.#start;
    return {
      mover: side,
      checkers: this.checkers,
      thrown: { ...makeThrow(id, side, this.dice, this.steps), offer: this.finished ? "confirm" : "swap" },
      destinations: new Map(targets ? this.sources.map((source) => [source, this.targets(source)]) : []),
    };
  }

  /**
   * Return the steps made so far.
   * @returns {Step[]}
   */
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
    return this.#graph.forced;
  }

  /** Return the places from which a checker can move. */
  get sources() {
    return [...new Set(this.#edges(this.#node).map((edge) => edge.source))];
  }

  /**
   * Return a node's steps, in the order of the dice.
   * @param {number} node
   */
  #edges(node) {
    const [steps, after] = this.#graph.nodes[node];
    return steps
      .map(([source, target, die, hit], index) => ({ source, target, die, hit, node: after[index] }))
      .sort((a, b) => this.dice.indexOf(a.die) - this.dice.indexOf(b.die));
  }

  /**
   * Return every way that one checker can go, by one die or several.
   * @param {number} node
   * @param {number | null} source any, if null
   * @returns {GraphEdge[][]}
   */
  #routes(node, source) {
    return this.#edges(node)
      .filter((edge) => source === null || edge.source === source)
      .flatMap((edge) => [[edge], ...this.#routes(edge.node, edge.target).map((rest) => [edge, ...rest])]);
  }

  /**
   * Return the routes that end on a place.
   * @param {number} node
   * @param {number | null} source
   * @param {number} target
   */
  #routesTo(node, source, target) {
    return this.#routes(node, source).filter((route) => route.at(-1)?.target === target);
  }

  /**
   * Return the places that a checker can reach.
   * @param {number} source
   */
  targets(source) {
    return [...new Set(this.#routes(this.#node, source).map((route) => route[route.length - 1].target))];
  }

  /**
   * Move a checker by the first die that it can use, or by the last.
   * @param {number} source
   * @param {boolean} [byLast]
   */
  tap(source, byLast = false) {
    const edge = this.#edges(this.#node)
      .filter((each) => each.source === source)
      .at(byLast ? -1 : 0);
    return this.#make(edge && [edge]);
  }

  /**
   * Move a checker by this die.
   * @param {number} source
   * @param {number} die
   */
  step(source, die) {
    const edge = this.#edges(this.#node).find((each) => each.source === source && each.die === die);
    return this.#make(edge && [edge]);
  }

  /**
   * Move a checker to a place, by one die or several.
   * @param {number} source
   * @param {number} target
   */
  drag(source, target) {
    return this.#make(simplestRoute(this.#routesTo(this.#node, source, target)));
  }

  /**
   * Bring two checkers to a place, or failing that one.
   * @param {number} target
   */
  makePoint(target) {
    const singles = this.#routesTo(this.#node, null, target);
    const pairs = singles.flatMap((first) =>
      this.#routesTo(first[first.length - 1].node, null, target).map((second) => [...first, ...second]),
    );
    return this.#make(simplestRoute(pairs) ?? simplestRoute(singles));
  }

  /**
   * Add a route to the draft, as one gesture.
   * @param {GraphEdge[] | undefined} route
   * @returns {Step[] | undefined} the steps made, if any
   */
  #make(route) {
    if (route) this.#gestures.push(route);
    return route;
  }

  /**
   * Return what `restore` needs to make this draft again.
   * @returns {DraftRecord}
   */
  record() {
    return { dice: this.dice, gestures: this.#gestures };
  }

  /**
   * Make a recorded draft's gestures again, as far as they are legal. One of another roll is ignored.
   * @param {DraftRecord} record
   */
  restore({ dice, gestures }) {
    if ([...dice].sort().join() !== [...this.dice].sort().join()) return;
    this.dice = dice;
    for (const steps of gestures) {
      const route = this.#routes(this.#node, steps[0].source).find(
        (edges) => edges.map((edge) => edge.die).join() === steps.map((step) => step.die).join(),
      );
      if (!this.#make(route)) return;
    }
  }

  undo() {
    return Boolean(this.#gestures.pop());
  }

  clear() {
    this.#gestures = [];
  }

  /** Put the next unplayed die first, and return the dice that are left. */
  swap() {
    const spent = spentDice(this.dice, this.steps);
    const left = this.dice.filter((_, index) => !spent[index]);
    const shift = Math.max(
      0,
      left.findIndex((die) => die !== left[0]),
    );
    const rotated = [...left.slice(shift), ...left.slice(0, shift)];
    this.dice = this.dice.map((die, index) => (spent[index] ? die : (rotated.shift() ?? die)));
    return this.dice.filter((_, index) => !spent[index]);
  }
}

/**
 * Return the route with the fewest steps, then the fewest hits, then the least waste in bearing off.
 * @param {GraphEdge[][]} routes
 * @returns {GraphEdge[] | undefined}
 */
function simplestRoute(routes) {
  /**
   * Return a route's sort key.
   * @param {GraphEdge[]} route
   */
  const cost = (route) =>
    route.reduce((sum, edge) => sum + 1000 + (edge.hit ? 100 : 0) + (edge.target === OFF ? edge.die : 0), 0);
  return routes.sort((a, b) => cost(a) - cost(b))[0];
}
