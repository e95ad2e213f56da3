/** Caches `compute` by the identity of its immutable argument, for as long as that argument is reachable. */
export function memoizeWeak<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => values.getOrInsertComputed(key, compute);
}
