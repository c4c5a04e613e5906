type Keyed<K, V> = { get(key: K): V | undefined; set(key: K, value: V): unknown };

/** The value under a key, which is made and added if there is none. */
export function getOrAdd<K, V>(map: Keyed<K, V>, key: K, make: (key: K) => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}

/** Runs `make` once for each object, and keeps its answer for as long as the object lives. */
export function memoised<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const answers = new WeakMap<K, V>();
  return (key) => getOrAdd(answers, key, make);
}

/** `Map.groupBy`, which older phones lack. The groups of `firstKeys` come first, even when they are empty. */
export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K, firstKeys: K[] = []): Map<K, T[]> {
  const groups = new Map<K, T[]>(firstKeys.map((key) => [key, []]));
  for (const item of items) getOrAdd(groups, keyOf(item), () => []).push(item);
  return groups;
}
