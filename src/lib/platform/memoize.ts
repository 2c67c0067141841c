import { type MemoizeCache, memoize } from "es-toolkit";

/** Caches a result for as long as its argument is alive. */
export function memoizeWeak<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  // `memoize` calls only `has`, `get` and `set`.
  return memoize(compute, { cache: new WeakMap() as unknown as MemoizeCache<Key, Value> });
}

/** Caches only the last result. Arguments are compared as JSON. */
export function memoizeLast<Arguments extends unknown[], Result>(compute: (...values: Arguments) => Result) {
  const cache = new Map<string, Result>();
  const replace = (values: Arguments) => {
    cache.clear();
    return compute(...values);
  };
  const memoized = memoize(replace, { cache, getCacheKey: JSON.stringify });
  return (...values: Arguments) => memoized(values);
}
