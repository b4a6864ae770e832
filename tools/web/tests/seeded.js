/** Random choices that repeat, from the Park-Miller generator. */
export function seeded(seed) {
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  return { below, pick: (items) => items[below(items.length)] };
}
