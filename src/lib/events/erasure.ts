import { escapeRegExp } from "../escape-regexp";
import type { ContentRef, Decider } from "./decider";

/** What is read in place of an erased text, and of an erased version's content of any kind. */
export const ERASED = "[erased]";

export interface Erasure {
  /** For each erased content, the JSON that stands in for it. That is a constant, never anything of the content. */
  tombstones: Record<ContentRef, string>;
  /** For each content that only lost a passage, the digest of what is left of it. */
  redactions?: Record<ContentRef, string>;
}

type ErasureEvent = { type: "content.erased" } & Erasure;

/** Each erasure is a stream of one event. */
export const erasureDecider: Decider<Erasure, Erasure, ErasureEvent> = {
  decide: (_none, erasure) => [{ type: "content.erased", ...erasure }],
  evolve: (_none, { type: _type, ...erasure }) => erasure,
};

export const SHORTEST_ERASED = 8;

/** Such a key may be a field that readers rely on. */
const FIELD_NAME = /^[a-z][A-Za-z_]*$/;

/** The JSON with `ERASED` in place of these texts, and its shape kept. Null if that changes nothing. */
export function replaceInJson(json: string, texts: string[]): string | null {
  const pattern = new RegExp(
    texts
      .toSorted((a, b) => b.length - a.length)
      .map(escapeRegExp)
      .join("|"),
    "g",
  );
  const replace = (text: string) =>
    text
      .split(ERASED)
      .map((part) => part.replace(pattern, ERASED))
      .join(ERASED);
  const left = JSON.stringify(
    JSON.parse(json, (_key, value) => {
      if (typeof value === "string") return replace(value);
      if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
      const renamed = Object.entries(value).map(([key, each]) => [FIELD_NAME.test(key) ? key : replace(key), each]);
      return Object.fromEntries(renamed);
    }),
  );
  return left === JSON.stringify(JSON.parse(json)) ? null : left;
}
