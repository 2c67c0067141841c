// Where the installed Claude Code plugins keep their skills, commands and subagents.
import { join, resolve } from "node:path";
import { memoize } from "es-toolkit";
import { readIfPresent } from "@/connector/platform/files";
import { parseJson } from "@/lib/platform/json";

export type Part = "skills" | "commands" | "agents";

/** A folder or a file of definitions, and the prefix of their names. */
export interface Source {
  path: string;
  prefix?: string;
}

type Fields = Record<string, unknown>;

// Other people write these files, so any value may have any type.
const fieldsOf = (value: unknown): Fields => Object(value);
const listOf = (value: unknown): unknown[] => [value ?? []].flat();
const textsOf = (value: unknown) => listOf(value).filter((item) => typeof item === "string");
const jsonAt = (...path: string[]) => fieldsOf(parseJson(readIfPresent(join(...path)) ?? ""));

export function pluginSources(configFolder: string, part: Part): Source[] {
  const marketplaces = jsonAt(configFolder, "plugins", "known_marketplaces.json");
  const catalogueOf = memoize((folder: string) => jsonAt(folder, ".claude-plugin", "marketplace.json"));
  const installed = fieldsOf(jsonAt(configFolder, "plugins", "installed_plugins.json").plugins);
  return Object.entries(installed).flatMap(([id, installs]) => {
    const [name, marketplace = ""] = id.split("@");
    const [home] = textsOf(fieldsOf(marketplaces[marketplace]).installLocation);
    const entry = listOf(home && catalogueOf(home).plugins)
      .map(fieldsOf)
      .find((each) => each.name === name);
    // A plugin from a marketplace in a local folder is read from there, and not from its installed copy.
    const originals = home ? textsOf(entry?.source).map((source) => resolve(home, source)) : [];
    const copies = listOf(installs).flatMap((install) => textsOf(fieldsOf(install).installPath));
    return [...copies, ...originals].flatMap((root) => {
      const manifest = jsonAt(root, ".claude-plugin", "plugin.json");
      const paths = new Set(
        [part, ...textsOf(manifest[part]), ...textsOf(entry?.[part])].map((path) => resolve(root, path)),
      );
      return [...paths].map((path) => ({ path, prefix: textsOf(manifest.name)[0] ?? name }));
    });
  });
}
