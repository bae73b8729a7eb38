// The data that the server puts into a lesson's page, and the interface between a lesson and its exercises.
import { find } from "../common/dom.js";

/** @import {PlayGraph} from "../api-types.js" */
/** @import {BoardListener, Scene} from "../board/board.js" */
/** @import {Cube} from "../board/cube.js" */
/** @import {Checkers, Layout, Move, Side, Step} from "../board/position.js" */
/** @typedef {{checkers: Checkers, cube: Cube | null}} LessonPosition */
/** @typedef {LessonPosition & {caption: string, side: Side | null, dice: number[], steps: Step[]}} CaptionedTurn */
/**
 * @typedef {object} ExerciseBase
 * @property {string} name
 * @property {string} ask What is taught, and on a second line what to do. New words are in [brackets].
 * @property {string} right
 * @property {string} wrong
 * @property {string} game
 * @property {Layout} layout
 * @property {number[]} lit
 * @property {Move[]} arrows
 * @property {LessonPosition} before
 */
/** @typedef {ExerciseBase & {kind: "tap", answers: number[], die: number | null, becomes: Checkers}} TapExercise */
/**
 * @typedef {ExerciseBase & {kind: "move", dice: number[], graph: PlayGraph, answers: Checkers[], steps: Step[],
 *   notation: string, mistakes: {checkers: Checkers, text: string}[]}} MoveExercise
 */
/**
 * @typedef {ExerciseBase & {kind: "choice", choices: {value: string | number, label: string}[], answer: string |
 *   number, opening: number[] | null, after: LessonPosition}} ChoiceExercise
 */
/** @typedef {TapExercise | MoveExercise | ChoiceExercise} Exercise */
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
