import { useCallback, useMemo, useSyncExternalStore } from "react";
import { useMe } from "./hooks";

interface Format<Value> {
  none: Value;
  parse(text: string): Value;
  print(value: Value): string;
}

/** Writing this many characters at every key would make typing lag, so such a draft is written at intervals. */
const LONG = 100_000;
const WRITE_EVERY_MS = 2_000;

/** What is typed stays here too, for when the browser's storage is full or turned off. */
const drafts = new Map<string, unknown>();
const listeners = new Set<() => void>();
const unwritten = new Map<string, () => string>();
const long = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

function notify() {
  for (const listener of listeners) listener();
}

function followOtherTabs({ key }: StorageEvent) {
  if (key && drafts.delete(key)) notify();
}

function writeAll() {
  clearTimeout(timer);
  timer = undefined;
  for (const [key, print] of unwritten) {
    const text = print();
    long[text.length > LONG ? "add" : "delete"](key);
    try {
      if (text) localStorage.setItem(key, text);
      else localStorage.removeItem(key);
    } catch {}
  }
  unwritten.clear();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  addEventListener("storage", followOtherTabs);
  // The last event that a page is sure to get before it is reloaded or closed.
  document.addEventListener("visibilitychange", writeAll);
  return () => listeners.delete(listener);
}

function read<Value>(key: string, { none, parse }: Format<Value>): Value {
  if (!drafts.has(key)) {
    try {
      const text = localStorage.getItem(key);
      drafts.set(key, text ? parse(text) : none);
    } catch {}
  }
  return (drafts.get(key) as Value) ?? none;
}

function store<Value>(key: string, value: Value, { none, print }: Format<Value>) {
  drafts.set(key, value);
  notify();
  unwritten.set(key, () => (value === none ? "" : print(value)));
  if (long.has(key) && value !== none) timer ??= setTimeout(writeAll, WRITE_EVERY_MS);
  else writeAll();
}

const usePrefix = () => `draft:${useMe().user.id}:`;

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
