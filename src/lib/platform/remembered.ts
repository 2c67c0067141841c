/** Remembers a function's result for as long as its argument lives. */
export function remembered<Key extends object, Value>(compute: (key: Key) => Value) {
  const known = new WeakMap<Key, Value>();
  return (key: Key): Value => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Keeps the last result, and computes again only when the arguments differ. */
export function keepingLast<Arguments extends unknown[], Result>(compute: (...values: Arguments) => Result) {
  let last: { key: string; result: Result } | undefined;
  return (...values: Arguments): Result => {
    const key = JSON.stringify(values);
    if (last?.key !== key) last = { key, result: compute(...values) };
    return last.result;
  };
}
