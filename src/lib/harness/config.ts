import {
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { z } from "zod";
import { parseJson } from "@/lib/platform/json";
import { normalize } from "@/lib/platform/markdown/source";
import { clip } from "@/lib/platform/text/clip";
import { lineFinder } from "@/lib/platform/text/line-finder";
import type { Hook, McpServer } from "./report";
import { type Script, scriptsOf } from "./scripts";

/** What a settings or MCP file, or a file's frontmatter, runs and permits. */
export interface Config {
  syntaxError: { line: number; message: string } | null;
  hooks: (Hook & { scripts: Script[] })[];
  servers: McpServer[];
  allowed: { rule: string; line: number }[];
  defaultMode: { mode: string; line: number } | null;
}

const text = z.string().optional().catch(undefined);
const words = z.array(z.string()).optional().catch(undefined);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item.nullable().catch(null)).catch([]);
const tableOf = <Item extends z.ZodType>(item: Item) => z.record(z.string(), item.nullable().catch(null)).catch({});

const handler = z.object({ type: text, command: text, args: words, url: text, prompt: text });
const servers = tableOf(handler.extend({ env: tableOf(z.unknown()) }));
const openCodeServer = z
  .object({ type: text, command: words, url: text, environment: tableOf(z.unknown()) })
  .transform(({ command, environment, ...rest }) => ({ ...rest, command: command?.join(" "), env: environment }));
/** Copilot CLI has no groups, so each of its hooks is read as a group of one. */
const hookGroup = z
  .object({ matcher: text, hooks: listOf(handler), bash: text })
  .transform(({ matcher, hooks, bash }): { matcher?: string; hooks: typeof hooks } => ({
    matcher,
    hooks: bash ? [{ command: bash }] : hooks,
  }));
// One wrong value must not hide the rest of a file.
const configSchema = z.object({
  hooks: tableOf(listOf(hookGroup)),
  mcpServers: servers,
  mcp_servers: servers,
  mcp: tableOf(openCodeServer),
  permissions: z.object({ allow: listOf(z.string()), defaultMode: text }).catch({ allow: [] }),
});

const MAX_ITEMS = 200;
const short = (value: string) => clip(value, 200);
const actionOf = ({ command, args = [], url, prompt }: z.infer<typeof handler>) =>
  clip(command ? [command, ...args].join(" ") : (url ?? prompt ?? ""), 2000);

export function configOf(value: unknown, lineOf: (path: JSONPath) => number): Config {
  const { hooks = {}, mcpServers, mcp_servers, mcp, permissions } = configSchema.safeParse(value).data ?? {};
  const handlers = Object.entries(hooks).flatMap(([event, groups]) =>
    (groups ?? []).flatMap((group, groupIndex) =>
      (group?.hooks ?? []).flatMap((hook, index) =>
        hook ? { event, matcher: group?.matcher, hook, path: ["hooks", event, groupIndex, "hooks", index] } : [],
      ),
    ),
  );
  // Gemini CLI keeps options under the same key.
  const openCodeServers = Object.fromEntries(Object.entries(mcp ?? {}).filter(([, server]) => server?.type));
  const mode = permissions?.defaultMode;
  return {
    syntaxError: null,
    hooks: handlers.slice(0, MAX_ITEMS).map(({ event, matcher, hook, path }) => ({
      event: short(event),
      matcher: matcher ? short(matcher) : null,
      type: short(hook.type ?? "command"),
      action: actionOf(hook),
      line: lineOf([...path, "command"]),
      scripts: hook.command ? scriptsOf(hook.command, hook.args) : [],
    })),
    servers: Object.entries({ ...openCodeServers, ...mcpServers, ...mcp_servers })
      .slice(0, MAX_ITEMS)
      .flatMap(([name, server]) => {
        if (!server) return [];
        const transport = short(server.type ?? (server.url ? "http" : "stdio"));
        const variables = Object.keys(server.env).slice(0, MAX_ITEMS).map(short);
        return {
          name: short(name),
          transport,
          action: actionOf(server),
          variables,
          line: lineOf([mcp?.[name] ? "mcp" : "mcpServers", name]),
        };
      }),
    allowed: (permissions?.allow ?? []).flatMap((rule, index) =>
      rule ? { rule, line: lineOf(["permissions", "allow", index]) } : [],
    ),
    defaultMode: mode ? { mode, line: lineOf(["permissions", "defaultMode"]) } : null,
  };
}

const ALLOWS_COMMENTS = /(?:^|\/)(?:opencode\.jsonc?|\.gemini\/settings\.json|copilot\/settings[\w.]*)$/;

const broken = (line: number, message: string): Config => ({
  ...configOf({}, () => 1),
  syntaxError: { line, message },
});

function readToml(toml: string): Config {
  const lineAt = lineFinder(toml);
  try {
    return configOf(parseToml(toml), ([, name]) => lineAt(toml.indexOf(`mcp_servers.${name}`)));
  } catch (error) {
    return broken(error instanceof TomlError ? error.line : 1, "This is not valid TOML.");
  }
}

function readJson(json: string, isLenient: boolean): Config {
  const lineAt = lineFinder(json);
  const errors: ParseError[] = [];
  const tree = parseTree(json, errors, {
    disallowComments: !isLenient,
    allowTrailingComma: isLenient,
    allowEmptyContent: true,
  });
  if (errors[0]) {
    const { offset, error } = errors[0];
    const what = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
    const column = offset - json.lastIndexOf("\n", offset - 1);
    return broken(lineAt(offset), `This is not valid JSON: ${what.toLowerCase()} at column ${column}.`);
  }
  const offsetOf = (path: JSONPath): number =>
    (tree && findNodeAtLocation(tree, path)?.offset) ?? (path.length > 0 ? offsetOf(path.slice(0, -1)) : 0);
  return configOf(isLenient ? tree && getNodeValue(tree) : parseJson(json), (path) => lineAt(offsetOf(path)));
}

export function readConfig(path: string, source: string): Config {
  try {
    const text = normalize(source);
    return path.endsWith(".toml") ? readToml(text) : readJson(text, ALLOWS_COMMENTS.test(path));
  } catch (error) {
    if (error instanceof RangeError) return broken(1, "This is nested too deeply to be read.");
    throw error;
  }
}
