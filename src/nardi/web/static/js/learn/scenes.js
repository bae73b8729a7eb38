// The board as a learner sees it: always from White's seat and with White's numbers, which the texts refer to.
import { describeSide } from "../board/input/place-names.js";
import { SIDES } from "../board/position.js";
import { t } from "../common/i18n.js";
import { settings } from "../common/settings.js";

/** @import {LessonPosition} from "./page-data.js" */
/** @import {Scene} from "../board/board.js" */
/** @import {Checkers, Layout} from "../board/position.js" */

/**
 * Return the scene for a lesson's position.
 * @param {Layout} layout
 * @param {LessonPosition} standing
 * @returns {Scene}
 */
export const lessonScene = (layout, { checkers, cube }) => ({
  seating: { layout, near: "white", mirrored: settings.mirrored },
  mover: "white",
  numbers: true,
  checkers,
  cube: cube ?? undefined,
});

/**
 * Describe both sides' checkers for a screen reader.
 * @param {Checkers} checkers
 */
export const describeCheckers = (checkers) =>
  SIDES.map((side) => describeSide(t(`side.${side}`), checkers[side])).join(" ");
