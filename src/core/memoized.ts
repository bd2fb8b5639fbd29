/** Computes once for each object, which must not change afterwards, and keeps none of them alive. */
export function memoized<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => known.get(key) ?? (known.set(key, compute(key)).get(key) as Value);
}
