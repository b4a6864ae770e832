// What practice has achieved, beside the mistakes, which belong to their games.

import { greatest, lastToSet, stamped } from "./stamps.js";

/** @import { Stamps } from "./stamps.js" */

/**
 * @typedef {object} Progress
 * @property {string} id This browser's, from its first change.
 * @property {number} solved The puzzles solved in this browser.
 * @property {Record<string, number>} elsewhere The same for others, by their ids. So a file that is loaded twice counts once.
 * @property {number} streak
 * @property {string[]} learned The keys of opening positions.
 * @property {string[]} revealed The positions whose answer has been shown, and not been given since.
 * @property {Stamps} stamps Of the streak, and of each opening position.
 */

/** @type {Progress} */
export const NO_PROGRESS = {
  id: "",
  solved: 0,
  elsewhere: {},
  streak: 0,
  learned: [],
  revealed: [],
  stamps: {},
};

/** @param {Progress} progress */
export const puzzlesSolved = ({ solved, elsewhere }) =>
  Object.values(elsewhere).reduce((a, b) => a + b, solved);

/** @param {Progress} progress @param {number} streak */
export const withStreak = (progress, streak) => ({
  ...progress,
  streak,
  stamps: stamped(progress.stamps, ["streak"]),
});

/** @param {string[]} keys @param {string} key @param {boolean} isIn */
const withKey = (keys, key, isIn) => [...keys.filter((each) => each !== key), ...(isIn ? [key] : [])];

/** @param {Progress} progress @param {string} key @param {boolean} isLearned */
export const withLearned = (progress, key, isLearned) => ({
  ...progress,
  learned: withKey(progress.learned, key, isLearned),
  stamps: stamped(progress.stamps, [key]),
});

/** @param {Progress} progress @param {string} key @param {boolean} isRevealed */
export const withRevealed = (progress, key, isRevealed) => ({
  ...progress,
  revealed: withKey(progress.revealed, key, isRevealed),
});

/** This browser's progress, with whatever another copy adds. @param {Progress} own @param {Progress} other @returns {Progress} */
export function mergedProgress(own, other) {
  const id = own.id || other.id;
  const { [id]: solved, ...elsewhere } = greatest(
    own.elsewhere,
    other.elsewhere,
    {
      [id]: own.solved,
    },
    { [other.id]: other.solved },
  );
  const isLearned = (/** @type {string} */ key) =>
    own.stamps[key] === other.stamps[key] || lastToSet(key, own, other).learned.includes(key);
  const [longer, shorter] = own.streak < other.streak ? [other, own] : [own, other];
  return {
    id,
    solved,
    elsewhere,
    streak: lastToSet("streak", longer, shorter).streak,
    learned: [...new Set([...own.learned, ...other.learned])].filter(isLearned),
    revealed: [...new Set([...own.revealed, ...other.revealed])],
    stamps: greatest(own.stamps, other.stamps),
  };
}
