// The board as a learner sees it: always from White's seat, with White's numbers, for the words name them.
import { SIDES } from "../board/position.js";
import { describeSide } from "../board/input/place-names.js";
import { settings } from "../common/settings.js";
import { t } from "../common/i18n.js";

/** @import {Scene} from "../board/board.js" */
/** @import {Checkers, Layout} from "../board/position.js" */
/** @import {LessonPosition} from "./page-data.js" */

/** @param {Layout} layout @param {LessonPosition} standing @returns {Scene} */
export const lessonScene = (layout, { checkers, cube }) => ({
  seating: { layout, near: "white", mirrored: settings.mirrored },
  mover: "white",
  numbers: true,
  checkers,
  cube: cube ?? undefined,
});

/** @param {Checkers} checkers */
export const describeCheckers = (checkers) => SIDES.map((side) => describeSide(t(`side.${side}`), checkers[side])).join(" ");
