import { escapeRegExp } from "es-toolkit";
import { mapStrings } from "../text/map-strings";
import type { ContentRef, Decider } from "./decider";

/** What is read in place of an erased text, and of an erased version's content of any kind. */
export const ERASED = "[erased]";

export interface Erasure {
  /** For each erased content, the JSON that replaces it. It is a constant, and holds nothing of the content. */
  tombstones: Record<ContentRef, string>;
  /** For each content that only lost a passage, the digest of what is left of it. */
  redactions?: Record<ContentRef, string>;
  /** The versions that an owner chose to erase, as opposed to those that held an erased secret. */
  versionDigests?: string[];
}

type ErasureEvent = { type: "content.erased" } & Erasure;

/** Each erasure is a stream of one event. */
export const erasureDecider: Decider<Erasure, Erasure, ErasureEvent> = {
  decide: (_none, erasure) => [{ type: "content.erased", ...erasure }],
  evolve: (_none, { type: _type, ...erasure }) => erasure,
};

export const MIN_ERASED_LENGTH = 8;

/** Such a key may be a field that readers rely on. */
const FIELD_NAME = /^[a-z][A-Za-z_]*$/;

/** The JSON value with `ERASED` in place of these texts, and its shape kept. */
export function withoutTexts<Value>(value: Value, texts: string[]): Value {
  const longestFirst = texts.toSorted((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(escapeRegExp).join("|"), "g");
  const replace = (text: string) =>
    text
      .split(ERASED)
      .map((part) => part.replace(pattern, ERASED))
      .join(ERASED);
  return mapStrings(value, replace, (key) => (FIELD_NAME.test(key) ? key : replace(key)));
}

/** Null if the JSON holds none of the texts. */
export function replaceInJson(json: string, texts: string[]): string | null {
  const value = JSON.parse(json);
  const left = JSON.stringify(withoutTexts(value, texts));
  return left === JSON.stringify(value) ? null : left;
}
