// Unsaved text, kept in the browser's storage and shared between its tabs.

export interface Format<Value> {
  none: Value;
  parse(text: string): Value;
  print(value: Value): string;
}

const PREFIX = "draft:";
export const prefixOf = (userId: string) => `${PREFIX}${userId}:`;

/** Writing this many characters at every key would make typing lag, so such a draft is written at intervals. */
const LONG = 100_000;
const WRITE_EVERY_MS = 2_000;

/** What is typed stays here too, for when the browser's storage is full or turned off. */
const drafts = new Map<string, unknown>();
const formats = new Map<string, Format<unknown>>();
const listeners = new Set<() => void>();
const unwritten = new Map<string, () => string>();
const long = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

function notify() {
  for (const listener of listeners) listener();
}

function syncWithOtherTabs({ key }: StorageEvent) {
  if (!key) return;
  unwritten.delete(key);
  if (drafts.delete(key)) notify();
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

export function subscribe(listener: () => void) {
  listeners.add(listener);
  addEventListener("storage", syncWithOtherTabs);
  // The last event that a page is sure to get before it is reloaded or closed.
  document.addEventListener("visibilitychange", writeAll);
  return () => listeners.delete(listener);
}

export function read<Value>(key: string, format: Format<Value>): Value {
  const { none, parse } = format;
  formats.set(key, format);
  if (!drafts.has(key)) {
    try {
      const text = localStorage.getItem(key);
      drafts.set(key, text ? parse(text) : none);
    } catch {}
  }
  return (drafts.get(key) as Value) ?? none;
}

export function store<Value>(key: string, value: Value, { none, print }: Format<Value>) {
  drafts.set(key, value);
  notify();
  unwritten.set(key, () => (value === none ? "" : print(value)));
  if (long.has(key) && value !== none) timer ??= setTimeout(writeAll, WRITE_EVERY_MS);
  else writeAll();
}

function keysUnder(prefix: string) {
  let stored: string[] = [];
  try {
    stored = Object.keys(localStorage);
  } catch {}
  return [...new Set([...stored, ...drafts.keys()])].filter((key) => key.startsWith(prefix));
}

/** A draft as it is stored, whatever it holds. */
function printed(key: string) {
  const format = formats.get(key);
  if (format) {
    const value = read(key, format);
    return value === format.none ? "" : format.print(value);
  }
  return localStorage.getItem(key) ?? "";
}

function replace(key: string, text: string) {
  const format = formats.get(key);
  if (format) drafts.set(key, text ? format.parse(text) : format.none);
  unwritten.set(key, () => text);
  writeAll();
  notify();
}

/** Passes each of a person's drafts through `rewrite`, which gives null to leave one as it is. */
export async function rewriteDrafts(userId: string, rewrite: (name: string, text: string) => Promise<string | null>) {
  const prefix = prefixOf(userId);
  async function rewriteOne(key: string): Promise<void> {
    const text = printed(key);
    const rewritten = text ? await rewrite(key.slice(prefix.length), text) : null;
    if (rewritten === null) return;
    // What was typed in the meantime must not be lost.
    return printed(key) === text ? replace(key, rewritten) : rewriteOne(key);
  }
  await Promise.all(keysUnder(prefix).map(rewriteOne));
}

/** For signing out. */
export function dropDrafts() {
  for (const key of keysUnder(PREFIX)) replace(key, "");
}
