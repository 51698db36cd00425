/** An object that is no list. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Not a list, a token, or an instance of any other class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** A copy of the list, or undefined for an absent or empty one, so that no unused block or list is written. */
export function unlessEmpty<Item>(list: readonly Item[] | undefined): Item[] | undefined {
  return list?.length ? [...list] : undefined;
}

export function getOrCreate<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  create: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** Adds the item, and tells whether it is new to the set. */
export function addIfNew<Item>(set: { has(item: Item): boolean; add(item: Item): unknown }, item: Item): boolean {
  if (set.has(item)) return false;
  set.add(item);
  return true;
}

export function groupedBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), (): Item[] => []).push(item);
  return groups;
}

export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

/** How many items pass the test, in a list where all that pass come first. It is a binary search. */
export function countLeading<Item>(sorted: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (test(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
