export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  let lastKey: K | undefined;
  let group: T[] | undefined;
  for (let n = 0; n < items.length; n++) {
    const item = items[n];
    const key = keyOf(item);
    // Items of one key tend to come in runs.
    if (!group || key !== lastKey) group = groups.get((lastKey = key));
    if (group) group.push(item);
    else groups.set(key, (group = [item]));
  }
  return groups;
}

/** The first of the items that score highest. There must be one. */
export function maxBy<T>(items: readonly T[], score: (item: T) => number): T {
  let best = 0;
  let highest = score(items[0]);
  for (let n = 1; n < items.length; n++) {
    const own = score(items[n]);
    if (own > highest) {
      best = n;
      highest = own;
    }
  }
  return items[best];
}

export function sumBy<T>(items: readonly T[], value: (item: T) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

/** For each list, the items that no earlier list has, each once. */
export function withoutRepeats<T>(lists: readonly (readonly T[])[]): T[][] {
  const seen = new Set<T>();
  return lists.map((list) => list.filter((item) => !seen.has(item) && seen.add(item)));
}

/** The value that all of them are. Undefined if they differ, or if there are none. */
export function agreedValue<T>(values: readonly T[]): T | undefined {
  return values.every((value) => value === values[0]) ? values.at(0) : undefined;
}

export function commonest<T>(values: readonly T[]): T {
  return maxBy([...groupBy(values, (value) => value).values()], ({ length }) => length)[0];
}

/** Calls `make` once, when its result is first needed. */
export function lazy<T extends object>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** Calls `make` once for each key, when its result is first needed. */
export function memoized<K, T>(make: (key: K) => T): (key: K) => T {
  const values = new Map<K, T>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined) values.set(key, (value = make(key)));
    return value;
  };
}

/** The groups of items that `links` join, directly or through others. Each is in the order of `items`. */
export function connectedGroups<T>(items: readonly T[], links: readonly [T, T][]): T[][] {
  const groups = new Map<T, T[]>();
  for (const link of links) {
    const [small, large] = link.map((item) => groups.get(item) ?? [item]).sort((a, b) => a.length - b.length);
    if (small === large) continue;
    groups.set(large[0], large);
    for (const item of small) {
      large.push(item);
      groups.set(item, large);
    }
  }
  const linked = items.filter((item) => groups.has(item));
  return [...groupBy(linked, (item) => groups.get(item)).values()];
}
