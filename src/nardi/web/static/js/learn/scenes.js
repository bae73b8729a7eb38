// The board as a learner sees it: always from White's seat, with White's numbers, for the words name them.
import { PLACES, SIDES } from "../board/position.js";
import { sayStack } from "../input/places.js";
import { settings } from "../settings.js";
import { t } from "../words.js";

/** @import {Scene} from "../board/board.js" */
/** @import {Checkers, Layout} from "../board/position.js" */
/** @import {Standing} from "./shapes.js" */

/** @param {Layout} layout @param {Standing} standing @returns {Scene} */
export const sceneOf = (layout, { checkers, cube }) => ({
  seating: { layout, near: "white", mirrored: settings.mirrored },
  mover: "white",
  numbers: true,
  checkers,
  cube: cube ?? undefined,
});

/** Each side's checkers, in its own numbering. @param {Checkers} checkers */
export const sayCheckers = (checkers) =>
  SIDES.map((side) => {
    const stacks = PLACES.filter((place) => checkers[side][place]).reverse();
    return `${t(`side.${side}`)}. ${stacks.map((place) => sayStack(place, checkers[side][place])).join("; ")}.`;
  }).join(" ");
