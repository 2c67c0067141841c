import { useCallback, useMemo, useSyncExternalStore } from "react";
import { type Format, prefixOf, read, store, subscribe } from "./draft-store";
import { useMe } from "./hooks";

const usePrefix = () => prefixOf(useMe().user.id);

function useStored<Value>(name: string, format: Format<Value>): [Value, (value: Value) => void] {
  const key = usePrefix() + name;
  return [
    useSyncExternalStore(subscribe, () => read(key, format)),
    useCallback((value) => store(key, value, format), [key, format]),
  ];
}

const AS_TEXT: Format<string> = { none: "", parse: String, print: String };
const AS_JSON = { none: null, parse: JSON.parse, print: JSON.stringify };

/** Text that survives a reload, for this person on this device. Set it to "" to drop it. */
export const useDraft = (name: string) => useStored(name, AS_TEXT);

/** A draft that is more than one text. Null removes it. */
export const useJsonDraft = <Value>(name: string) => useStored<Value | null>(name, AS_JSON);

/** The texts of several drafts by name, without the empty ones, and a way to drop one. */
export function useDrafts(names: string[]) {
  const prefix = usePrefix();
  const typed = () => names.map((name) => [name, read(prefix + name, AS_TEXT)]).filter(([, text]) => text);
  const json = useSyncExternalStore(subscribe, () => JSON.stringify(typed()));
  const texts = useMemo(() => new Map<string, string>(JSON.parse(json)), [json]);
  return [texts, (name: string) => store(prefix + name, "", AS_TEXT)] as const;
}
