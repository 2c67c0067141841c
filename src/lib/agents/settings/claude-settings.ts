import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { z } from "zod";
import { plainMessage } from "@/lib/platform/input-errors";
import { withoutBom } from "@/lib/platform/text/bom";

const handlerOf = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.looseObject({
    type: z.literal(type),
    timeout: z.number().positive().optional(),
    statusMessage: z.string().optional(),
    if: z.string().optional(),
    async: z.boolean().optional(),
    ...shape,
  });

const handler = z.discriminatedUnion("type", [
  handlerOf("command", { command: z.string(), args: z.array(z.string()).optional() }),
  handlerOf("http", { url: z.string() }),
  handlerOf("prompt", { prompt: z.string() }),
  handlerOf("agent", { prompt: z.string() }),
  handlerOf("mcp_tool", {}),
]);
const group = z.looseObject({ matcher: z.string().optional(), hooks: z.array(handler) });
const rules = z.array(z.unknown()).optional();
const MODES = ["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"] as const;

// Claude Code silently skips a whole settings file for one wrong value. These are the fields that people edit.
const settings = z.looseObject({
  hooks: z.record(z.string(), z.array(group)).optional(),
  permissions: z
    .looseObject({
      allow: rules,
      ask: rules,
      deny: rules,
      additionalDirectories: rules,
      defaultMode: z.enum(MODES).optional(),
    })
    .optional(),
  env: z.record(z.string(), z.unknown()).optional(),
  model: z.string().optional(),
  outputStyle: z.string().optional(),
  plansDirectory: z.string().optional(),
  statusLine: z.looseObject({}).optional(),
  cleanupPeriodDays: z.number().optional(),
  includeCoAuthoredBy: z.boolean().optional(),
  enableAllProjectMcpServers: z.boolean().optional(),
  enabledMcpjsonServers: z.array(z.string()).optional(),
  enabledPlugins: z.record(z.string(), z.unknown()).optional(),
  disableAllHooks: z.boolean().optional(),
});

type ClaudeSettings = z.infer<typeof settings>;
export type HookHandler = z.infer<typeof handler>;
export type HookGroup = z.infer<typeof group>;

type SettingsReading = { settings: ClaudeSettings; fault?: never } | { settings?: never; fault: string };

/** Reads a Claude Code settings file, or names the entry for which Claude Code would skip it. */
export function readSettings(text: string): SettingsReading {
  const json = withoutBom(text);
  if (!json.trim()) return { settings: {} };
  const errors: ParseError[] = [];
  const value = parse(json, errors, { disallowComments: true });
  if (errors[0]) {
    const line = json.slice(0, errors[0].offset).split("\n").length;
    return { fault: `line ${line} is not valid JSON (${printParseErrorCode(errors[0].error)})` };
  }
  const { data, error } = settings.safeParse(value, { error: plainMessage });
  if (data) return { settings: data };
  const faults = error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || "the top level"}: ${message}`);
  return { fault: faults.slice(0, 5).join("; ") };
}
