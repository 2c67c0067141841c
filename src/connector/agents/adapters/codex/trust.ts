// Codex runs a hook only if config.toml has its hash, under a key made of its file, its event and its position.
import { realPathOf } from "@/connector/platform/files";
import type { HookHandler } from "@/lib/agents/settings/claude-settings";
import { readToml, renameTable, withoutTable, withTable } from "@/lib/agents/settings/toml-table";
import type { Program } from "../../claude-program";
import type { Hooks } from "../../install/settings-file";
import { isOurCommand } from "../hooked-client";
import { startServer, talkOver } from "./app-server";

type Listed = HookHandler & {
  key: string;
  sourcePath: string;
  currentHash: string;
  enabled: boolean;
  trustStatus: string;
};

type States = Record<string, { trusted_hash?: string; enabled?: boolean }>;

const tableOf = (key: string) => ["hooks", "state", key];
const listed = <Item>(items: Item[]) => (Array.isArray(items) ? items : []);

/** Our hooks as Codex sees them. */
export async function listOurHooks(program: Program, root: string) {
  const { data } = await talkOver(startServer(program), (ask) =>
    ask<{ data: { hooks: Listed[] }[] }>("hooks/list", { cwds: [root] }),
  );
  return data.flatMap(({ hooks }) => hooks).filter(isOurCommand);
}

export const withTrustIn = (config: string, hooks: Listed[]) =>
  hooks.reduce((text, { key, currentHash }) => withTable(text, tableOf(key), { trusted_hash: currentHash }), config);

/** Each hook of a file with the end of its key, in order. */
function positionsIn(hooks: Hooks = {}) {
  return Object.entries(hooks ?? {}).flatMap(([event, groups]) => {
    const name = event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
    return listed(groups).flatMap((group, first) =>
      listed(group?.hooks).map((handler, second) => ({
        position: `:${name}:${first}:${second}`,
        isOurs: isOurCommand(handler),
      })),
    );
  });
}

/** What config.toml says of the hook at a position, in however it spells the file's path. */
function statesIn(config: string, file: string) {
  const states = Object.entries<States[string]>(Object(readToml(config).hooks).state ?? {});
  return (position: string) =>
    states.filter(([key]) => key.endsWith(position) && realPathOf(key.slice(0, -position.length)) === realPathOf(file));
}

export function isTrustedIn(config: string, file: string, hooks: Hooks) {
  const statesAt = statesIn(config, file);
  return positionsIn(hooks).every(
    ({ position, isOurs }) =>
      !isOurs || statesAt(position).some(([, state]) => state.trusted_hash && state.enabled !== false),
  );
}

/** After our hooks were taken out of a file: forgets those, and keeps the user's own trusted where they have moved up. */
export function withoutOurTrust(config: string, file: string, before: Hooks, after: Hooks) {
  const statesAt = statesIn(config, file);
  const [was, now] = [positionsIn(before), positionsIn(after)];
  let text = config;
  for (const { position } of was.filter(({ isOurs }) => isOurs))
    for (const [key] of statesAt(position)) text = withoutTable(text, tableOf(key));
  for (const [index, { position }] of was.filter(({ isOurs }) => !isOurs).entries())
    for (const [key] of statesAt(position))
      text = renameTable(
        text,
        tableOf(key),
        tableOf(key.slice(0, -position.length) + (now[index]?.position ?? position)),
      );
  return text;
}
