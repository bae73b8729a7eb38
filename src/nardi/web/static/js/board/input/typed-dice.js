// The dice of a real roll, as they are entered one at a time.

/**
 * Return the face that a command of the dice pad or of a digit key names, or 0 for any other command.
 * @param {string} command
 */
export const faceOf = (command) => Number(/^die([1-6])$/.exec(command)?.[1] ?? 0);

/**
 * Return the dice with one more. A die after a whole roll begins a new one, which corrects a slip.
 * @param {number[]} dice
 * @param {number} face
 * @param {number} count how many make a roll
 */
export const withDie = (dice, face, count) => [...(dice.length < count ? dice : []), face];

/**
 * Return the dice in the order entered, such as "3-1", with a mark for each that is still to come.
 * @param {number[]} dice
 * @param {number} count
 */
export const typedDiceText = (dice, count) => Array.from({ length: count }, (_, at) => dice[at] ?? "_").join("-");
