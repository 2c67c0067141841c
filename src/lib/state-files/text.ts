import { type LoadOptions, loadAll, type YAMLException } from "js-yaml";
import { isBlank, textField } from "@/lib/platform/fields";
import { describeSize, LIMITS } from "@/lib/platform/limits";
import { Refusal, refusalOfInput } from "@/lib/platform/refusal";
import { withoutBom } from "@/lib/platform/text/bom";

const MAX_DEPTH = 64;
/** How many times its own length a file may grow to through aliases. */
const MAX_EXPANSION = 10;
/** The parser needs about 150 bytes for each, however short. An ordinary file of 20 MB has half as many. */
const MAX_YAML_ENTRIES = 1_500_000;

const tooDeep = () => new Refusal("too_large", `The file is nested more than ${MAX_DEPTH} deep.`);
const badAliases = () => new Refusal("invalid", "The file's YAML aliases are unresolved or expand too far.");

export const tooLarge = () =>
  new Refusal("too_large", `The file is over the limit of ${describeSize(LIMITS.stateFile)}.`);

/** `room` bounds the values and characters that are visited, since aliases can repeat them without end. */
function requireShallow(whole: unknown, room = Number.POSITIVE_INFINITY) {
  let left = room;
  function visit(value: unknown, depth: number) {
    left -= typeof value === "string" ? value.length + 1 : 1;
    if (left < 0) throw badAliases();
    if (typeof value !== "object" || value === null) return;
    if (depth > MAX_DEPTH) throw tooDeep();
    if (Array.isArray(value)) for (const item of value) visit(item, depth + 1);
    else {
      for (const key of Object.keys(value)) {
        left -= key.length;
        visit((value as Record<string, unknown>)[key], depth + 1);
      }
    }
  }
  visit(whole, 1);
}

/** For a part of a state that arrives, or is reviewed, by itself. `what` starts the error's sentence. */
export function requireDocumentSize(what: string, value: unknown) {
  requireShallow(value);
  const { error } = textField(what, LIMITS.document).safeParse(JSON.stringify(value));
  if (error) throw refusalOfInput(error);
}

/** JSON.parse would build every level before any could be counted. */
function requireShallowBrackets(text: string) {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_DEPTH) throw tooDeep();
  }
}

// The parsers' own messages quote the file, so only a line number is passed on.
function refusalOfYaml({ reason = "", mark }: YAMLException) {
  if (reason.includes("maxDepth")) return tooDeep();
  if (reason.includes("unidentified alias")) return badAliases();
  const cause = reason.includes("duplicated") ? "this key is repeated" : "this is neither JSON nor YAML";
  return new Refusal("invalid", `Line ${(mark?.line ?? 0) + 1}: ${cause}.`);
}

function requireFewEntries(text: string) {
  const separator = /[\r\n]+|,/g;
  for (let count = 0; separator.test(text); count++) {
    if (count === MAX_YAML_ENTRIES)
      throw new Refusal("too_large", "The file is not JSON, and is over YAML's limit of 1.5 million lines and commas.");
  }
}

/**
 * A YAML text's documents, in time and memory that grow no faster than the text. With js-yaml,
 * which reads 1 MB in 0.1 s: `yaml`, which alone can write a file back as it was, takes 0.6 s.
 */
export function loadBounded(text: string, options?: LoadOptions): unknown[] {
  requireFewEntries(text);
  const documents = loadAll(text, { ...options, maxDepth: MAX_DEPTH + 2 });
  requireShallow(documents[0], Math.min(MAX_EXPANSION * text.length + 1, 2 * LIMITS.stateFile));
  return documents;
}

function parseYaml(text: string): unknown {
  let documents: unknown[];
  try {
    documents = loadBounded(text);
  } catch (error) {
    throw error instanceof Refusal ? error : refusalOfYaml(error as YAMLException);
  }
  if (documents.length > 1) throw new Refusal("invalid", "A state file holds one document.");
  return documents[0] ?? null;
}

export interface StateDocument {
  /** As it was saved, with any byte-order mark. */
  text: string;
  value: unknown;
  /** It is not JSON. */
  isYaml?: boolean;
}

export function readStateText(text: string): StateDocument {
  if (text.length > LIMITS.stateFile) throw tooLarge();
  if (isBlank(text)) throw new Refusal("invalid", "The file is empty.");
  const bare = withoutBom(text);
  if (/^\s*[[{]/.test(bare)) requireShallowBrackets(bare);
  try {
    return { text, value: JSON.parse(bare) };
  } catch {
    return { text, value: parseYaml(bare), isYaml: true };
  }
}

/** The value in a state file's text, which is JSON or YAML. */
export const parseStateText = (text: string) => readStateText(text).value;
