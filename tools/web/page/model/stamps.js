// When each fact of a shared value was last set, so that two copies are merged fact by fact.

/** @typedef {Record<string, number>} Stamps A fact that nobody has set has none. */

/** A clock that is set back must not let an earlier choice win. @param {Stamps} stamps @param {string[]} facts @returns {Stamps} */
export const stamped = (stamps, facts) => ({
  ...stamps,
  ...Object.fromEntries(facts.map((fact) => [fact, Math.max(Date.now(), (stamps[fact] ?? 0) + 1)])),
});

/** The copy that set a fact last, or else the first. @template {{ stamps: Stamps }} T @param {string} fact @param {T} first @param {T} second */
export const lastToSet = (fact, first, second) =>
  (second.stamps[fact] ?? 0) > (first.stamps[fact] ?? 0) ? second : first;

/** The greater number under each name. @param {Record<string, number>[]} all @returns {Record<string, number>} */
export const greatest = (...all) =>
  Object.fromEntries(all.flatMap((each) => Object.entries(each)).sort((a, b) => a[1] - b[1]));
