import { useCallback, useMemo, useSyncExternalStore } from "react";
import { useMe } from "./hooks";

/** What is typed stays here too, for when the browser's storage is full or turned off. */
const drafts = new Map<string, string>();
const listeners = new Set<() => void>();

function notify() {
  for (const listener of listeners) listener();
}

function followOtherTabs({ key }: StorageEvent) {
  if (key && drafts.delete(key)) notify();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  addEventListener("storage", followOtherTabs);
  return () => listeners.delete(listener);
}

function read(key: string): string {
  try {
    if (!drafts.has(key)) drafts.set(key, localStorage.getItem(key) ?? "");
  } catch {}
  return drafts.get(key) ?? "";
}

function store(key: string, text: string) {
  drafts.set(key, text);
  notify();
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
  } catch {}
}

/** Text that survives a reload, for this person on this device. Set it to "" to drop it. */
export function useDraft(name: string): [string, (text: string) => void] {
  const key = `draft:${useMe().user.id}:${name}`;
  return [useSyncExternalStore(subscribe, () => read(key)), useCallback((text) => store(key, text), [key])];
}

/** A draft that is more than one text. Null removes it. */
export function useJsonDraft<Value>(key: string): [Value | null, (value: Value | null) => void] {
  const [json, setJson] = useDraft(key);
  const value = useMemo(() => (json ? (JSON.parse(json) as Value) : null), [json]);
  return [value, (next) => setJson(next === null ? "" : JSON.stringify(next))];
}
