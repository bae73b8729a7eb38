// The board as a learner sees it: always from White's seat, with White's numbers, for the words name them.
import { SIDES } from "../board/position.js";
import { saySide } from "../board/input/place-names.js";
import { settings } from "../common/settings.js";
import { t } from "../common/i18n.js";

/** @import {Scene} from "../board/board.js" */
/** @import {Checkers, Layout} from "../board/position.js" */
/** @import {Standing} from "./page-data.js" */

/** @param {Layout} layout @param {Standing} standing @returns {Scene} */
export const sceneOf = (layout, { checkers, cube }) => ({
  seating: { layout, near: "white", mirrored: settings.mirrored },
  mover: "white",
  numbers: true,
  checkers,
  cube: cube ?? undefined,
});

/** @param {Checkers} checkers */
export const sayCheckers = (checkers) => SIDES.map((side) => saySide(t(`side.${side}`), checkers[side])).join(" ");
