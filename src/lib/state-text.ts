import { Composer, isScalar, Lexer, Parser, stringify, visit } from "yaml";
import { isBlank, textField } from "./fields";
import { describeSize, LIMITS } from "./limits";
import { Refusal, refusalOfInput } from "./refusal";

const DEEPEST = 64;

const tooDeep = () => new Refusal("too_large", `The file is nested more than ${DEEPEST} deep.`);

function requireShallow(value: unknown, depth = 1) {
  if (typeof value !== "object" || value === null) return;
  if (depth > DEEPEST) throw tooDeep();
  for (const inner of Object.values(value)) requireShallow(inner, depth + 1);
}

/** For a part of a state that arrives, or is reviewed, by itself. `what` starts the error's sentence. */
export function requireDocumentSize(what: string, value: unknown) {
  requireShallow(value);
  const { error } = textField(what, LIMITS.document).safeParse(JSON.stringify(value));
  if (error) throw refusalOfInput(error);
}

/** Gives up at the first token that is too deep, before a tree is built. */
function* shallowTokens(text: string) {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > DEEPEST + 2) throw tooDeep();
  }
  yield* parser.end();
}

// The parsers' own messages quote the file, so only a line number is passed on.
function parseYaml(text: string): unknown {
  const unreadable = (offset: number, cause: string) =>
    new Refusal("invalid", `Line ${text.slice(0, offset).split("\n").length}: ${cause}.`);
  // The library's check for repeated keys takes quadratic time.
  const [document, second] = new Composer({ uniqueKeys: false, logLevel: "error" }).compose(shallowTokens(text), true);
  const error = document?.errors[0];
  if (error) throw unreadable(error.pos[0], "this is neither JSON nor YAML");
  if (second) throw unreadable(second.range[0], "a state file holds one document");
  visit(document ?? null, {
    Map(_key, { items }) {
      const seen = new Set<string>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(String(key.value))) throw unreadable(key.range?.[0] ?? 0, "this key is repeated");
        seen.add(String(key.value));
      }
    },
  });
  try {
    return document?.toJS();
  } catch {
    throw new Refusal("invalid", "The file's YAML aliases are unresolved or expand too far.");
  }
}

function parseJsonOrYaml(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseYaml(text.replace(/\r\n?/g, "\n"));
  }
}

/** The value in a state file's text, which is JSON or YAML. */
export function parseStateText(text: string): unknown {
  if (text.length > LIMITS.stateFile) {
    throw new Refusal("too_large", `The file is over the limit of ${describeSize(LIMITS.stateFile)}.`);
  }
  if (isBlank(text)) throw new Refusal("invalid", "The file is empty.");
  const value = parseJsonOrYaml(text.replace(/^\uFEFF/, ""));
  requireShallow(value);
  return value;
}

export const yamlOf = (value: unknown) => stringify(value, { aliasDuplicateObjects: false });
