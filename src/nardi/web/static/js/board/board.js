// The board. It knows no rules: it draws the scene that it is given, and reports taps and drops.
import { drawBackground } from "./background.js";
import { CheckerLayer } from "./checkers.js";
import { CubeLayer } from "./cube.js";
import { DiceLayer } from "./dice.js";
import { Geometry } from "./geometry.js";
import { watchPointer } from "./pointer.js";
import { OFF, START } from "./position.js";
import { svg } from "./svg.js";
import * as marks from "./marks.js";
import "./svg-defs.js";

/** @import {Cube} from "./cube.js" */
/** @import {Throw} from "./dice.js" */
/** @import {Seating} from "./geometry.js" */
/** @import {Checkers, Move, Side} from "./position.js" */
/**
 * @typedef {object} Scene
 * @property {Seating} seating
 * @property {Checkers} checkers
 * @property {Side} mover Whose numbering the places below, and those reported, are in.
 * @property {boolean} [numbers]
 * @property {Throw} [thrown]
 * @property {Cube} [cube]
 * @property {Map<number, number[]>} [destinations] Where each checker may go, shown when it is pointed at.
 * @property {number | null} [cursor] The place chosen by keyboard.
 * @property {number[]} [lit] Places to draw the eye to.
 * @property {Move[]} [arrows]
 * @property {Side} [arrowsSide] Whose moves `arrows` are, if not the mover's.
 * @property {Move[]} [mistaken] Arrows in red, under the others.
 * @property {{side: Side, steps: Move[]}} [lastPlay]
 * @property {number} [pace] How many milliseconds a checker takes to move.
 */
/**
 * @typedef {object} BoardListener
 * @property {() => boolean} isLive Whether checkers may be picked up now.
 * @property {(place: number, secondary: boolean) => void} tap
 * @property {(source: number, target: number) => void} drop
 * @property {(piece: string) => void} tapPiece "dice" or "cube"
 */

const DEFAULT_PACE = 230;

export class Board {
  #host;
  #background = svg("svg", { class: "case", "aria-hidden": "true" });
  #surface = svg("svg", { class: "surface", "aria-hidden": "true" });
  #numbers = svg("g", { class: "numbers" });
  #traces = svg("g");
  #targets = svg("g");
  #arrows = svg("g");
  #zones = svg("g", { "data-repeatable": "board" });
  #checkers = new CheckerLayer();
  #dice = new DiceLayer();
  #cube = new CubeLayer();
  #backgroundKey = "";
  #placesKey = "";
  #size = { width: 0, height: 0 };
  /** @type {{scene: Scene, geometry: Geometry} | null} */
  #shown = null;
  /** @type {number | null} */
  #pointed = null;
  /** @type {number | null} */
  #over = null;

  /**
   * Create a board inside an element.
   * @param {HTMLElement} host which the board fills
   * @param {BoardListener} [listener]
   */
  constructor(host, listener) {
    this.#host = host;
    this.#surface.append(this.#zones, this.#numbers, this.#traces, this.#cube.node, this.#dice.node);
    this.#surface.append(this.#checkers.node, this.#targets, this.#arrows);
    host.classList.add("board");
    host.append(this.#background, this.#surface);
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      if (this.#shown) this.show(this.#shown.scene);
    }).observe(host);
    if (listener) this.#listen(listener);
  }

  /**
   * Show a scene. The board's state changes at once, and the pieces are animated to match it.
   * @param {Scene} scene
   */
  show(scene) {
    const geometry = new Geometry(this.#size.width, this.#size.height, scene.seating);
    const animated = !this.#fitBackground(geometry);
    this.#shown = { scene, geometry };
    const { checkers, mover, lastPlay } = scene;

    this.#surface.classList.toggle("settling", !animated);
    this.#checkers.show(geometry, checkers, animated ? (scene.pace ?? DEFAULT_PACE) : 0);
    this.#dice.show(geometry, scene.thrown, animated);
    this.#cube.show(geometry, scene.cube);
    const mistaken = marks.arrows(geometry, mover, checkers, scene.mistaken ?? [], true);
    const arrows = marks.arrows(geometry, scene.arrowsSide ?? mover, checkers, scene.arrows ?? []);
    this.#arrows.replaceChildren(...mistaken, ...arrows);
    // Checkers fly over the dice, but an arrow must not hide a roll.
    const underDice = scene.arrows?.length ? this.#arrows : this.#cube.node;
    if (underDice.nextSibling !== this.#dice.node) underDice.after(this.#dice.node);
    this.#drawPlaces(geometry, scene);
    for (const zone of this.#zones.children)
      zone.classList.toggle("lit", Boolean(scene.lit?.includes(Number(zone.getAttribute("data-place")))));

    const { left, reached } = marks.playEnds(lastPlay?.steps ?? []);
    this.#traces.replaceChildren(...marks.traces(geometry, lastPlay?.side ?? mover, checkers, left));
    this.#checkers.mark("moved", lastPlay?.side ?? mover, reached);
    this.#checkers.mark("movable", mover, [...(scene.destinations?.keys() ?? [])]);
    this.#checkers.mark("chosen", mover, typeof scene.cursor === "number" ? [scene.cursor] : []);
    this.#showTargets();
  }

  /**
   * Shake the mover's checker on this place, to show that it cannot move.
   * @param {number} place
   */
  shake(place) {
    if (this.#shown) this.#checkers.shake(this.#shown.scene.mover, place);
  }

  /**
   * Return the mover's places in the order in which they lie on the screen.
   * @param {number[]} places
   */
  inScreenOrder(places) {
    if (!this.#shown) return places;
    const { scene, geometry } = this.#shown;
    /**
     * Return a place's sort key.
     * @param {number} place
     */
    const rank = (place) => {
      const { x, y } = geometry.within(scene.mover, place, 0);
      return geometry.upright ? y * geometry.width + x : x * geometry.height + y;
    };
    return [...places].sort((a, b) => rank(a) - rank(b));
  }

  #measure() {
    this.#size = { width: this.#host.clientWidth || 1, height: this.#host.clientHeight || 1 };
  }

  /**
   * Redraw the background if its shape has changed, and return whether it had.
   * @param {Geometry} geometry
   */
  #fitBackground(geometry) {
    const scale = Math.min(this.#size.width / geometry.width, this.#size.height / geometry.height);
    this.#host.style.setProperty("--case-width", `${geometry.width * scale}px`);
    this.#host.style.setProperty("--case-height", `${geometry.height * scale}px`);
    this.#host.style.setProperty("--number-size", `${marks.numberSize(geometry, scale)}px`);
    const key = [geometry.matrix, geometry.length, geometry.breadth, geometry.layout].join();
    if (key === this.#backgroundKey) return false;
    this.#backgroundKey = key;
    this.#host.classList.toggle("upright", geometry.upright);
    for (const layer of [this.#background, this.#surface])
      layer.setAttribute("viewBox", `0 0 ${geometry.width} ${geometry.height}`);
    this.#background.innerHTML = drawBackground(geometry);
    return true;
  }

  /**
   * Draw the touch zones and point numbers, but only if they have changed: a finger may be resting on one.
   * @param {Geometry} geometry
   * @param {Scene} scene
   */
  #drawPlaces(geometry, { mover, checkers, numbers }) {
    const tray = checkers[mover][START] ? START : OFF;
    const key = [this.#backgroundKey, geometry.near, mover, tray, numbers].join();
    if (key === this.#placesKey) return;
    this.#placesKey = key;
    this.#zones.replaceChildren(...marks.zones(geometry, mover, tray));
    this.#numbers.replaceChildren(...(numbers ? marks.pointNumbers(geometry, mover) : []));
  }

  #showTargets() {
    if (!this.#shown) return;
    const { scene, geometry } = this.#shown;
    const source = this.#pointed ?? scene.cursor ?? -1;
    const places = scene.destinations?.get(source) ?? [];
    this.#zones.classList.toggle("grabbable", places.length > 0);
    this.#targets.replaceChildren(
      ...places.map((place) =>
        marks.target(geometry, scene.mover, scene.checkers, place, place === this.#over ? "over" : ""),
      ),
    );
  }

  /**
   * Report the pointer's gestures to the listener.
   * @param {BoardListener} listener
   */
  #listen(listener) {
    this.#host.classList.add("playable");
    /**
     * Show the targets of the place that is pointed at.
     * @param {number | null} pointed
     * @param {number | null} over
     */
    const setPointed = (pointed, over) => {
      if (pointed === this.#pointed && over === this.#over) return;
      [this.#pointed, this.#over] = [pointed, over];
      this.#showTargets();
    };
    watchPointer(this.#surface, this.#zones, {
      point: (place) => setPointed(place, null),
      canPickUp: (place) => listener.isLive() && Boolean(this.#shown?.scene.checkers[this.#shown.scene.mover][place]),
      drag: (place, xy, over) => {
        if (this.#shown) this.#checkers.drag(this.#shown.scene.mover, place, xy);
        setPointed(place, over);
      },
      drop: (source, target) => {
        this.#checkers.release();
        if (target !== null) listener.drop(source, target);
        if (this.#shown) this.show(this.#shown.scene);
      },
      tap: listener.tap,
      tapPiece: listener.tapPiece,
    });
  }
}
