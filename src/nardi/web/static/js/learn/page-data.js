// The data that the server puts into a lesson's page, and the interface between a lesson and its exercises.
import { find } from "../common/dom.js";

/** @import {BoardListener, Scene} from "../board/board.js" */
/**
 * @typedef {object} Feedback How an exercise reports to its lesson.
 * @property {() => void} changed
 * @property {() => void} accept The exercise is solved.
 * @property {(why: string | Node) => void} reject Shows why an answer is wrong; "" hides that.
 */
/**
 * @typedef {object} Task An exercise under way.
 * @property {(solved: boolean) => Partial<Scene>} scene
 * @property {() => Record<string, boolean>} buttons Those to show, each with whether it can be pressed.
 * @property {(command: string) => boolean} run Says whether it could.
 * @property {BoardListener["tap"]} [tap]
 * @property {BoardListener["drop"]} [drop]
 * @property {Node[]} [choices]
 */

/** Return the data that the server has put into this page. */
export const pageData = () => JSON.parse(find("#data").textContent ?? "");
