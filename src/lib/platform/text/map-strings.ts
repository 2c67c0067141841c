/** A copy of a JSON value with `change` applied to every string in it, and `changeKey` to every key. */
export function mapStrings<Value>(value: Value, change: (text: string) => string, changeKey = change): Value {
  if (typeof value === "string") return change(value) as Value;
  if (typeof value !== "object" || value === null) return value;
  const map = (each: unknown) => mapStrings(each, change, changeKey);
  if (Array.isArray(value)) return value.map(map) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [changeKey(key), map(each)])) as Value;
}

/** The distinct strings in a JSON value, with its keys. */
export function stringsIn(value: unknown): string[] {
  const strings = new Set<string>();
  mapStrings(value, (text) => {
    strings.add(text);
    return text;
  });
  return [...strings];
}
