// Finds the files behind the name of a skill, a slash command or a subagent. Where several may be meant, it gives all.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { uniq } from "es-toolkit";
import { ignoreErrors } from "@/connector/platform/files";
import { type DefinitionKind, declaredNameOf } from "@/lib/agents/write-gate/definitions";
import { managedSettingsFolder } from "@/lib/platform/os";
import { type Part, pluginSources, type Source } from "./plugins";

const PARTS: Record<DefinitionKind, Part[]> = { skill: ["skills", "commands"], agent: ["agents"] };
const SKILL_FILE = /^skill\.md$/i;
/** These keep a search short, in a huge repository or with links that loop. */
const MAX_FOLDERS = 2_000;
const UNREADABLE = ["ENOENT", "ENOTDIR", "EACCES", "EPERM", "ELOOP"];

const entriesOf = (folder: string) =>
  ignoreErrors(UNREADABLE, () => readdirSync(folder, { withFileTypes: true })) ?? [];
const isFile = (path: string) => ignoreErrors(UNREADABLE, () => statSync(path).isFile()) ?? false;
const andAbove = (folder: string): string[] => [
  folder,
  ...(dirname(folder) === folder ? [] : andAbove(dirname(folder))),
];

/** A folder with a SKILL.md is one skill, and its other files are no commands. */
function filesIn(top: string, part: Part): string[] {
  if (isFile(top)) return [top];
  const [folders, files] = [[top], [] as string[]];
  for (const folder of folders) {
    const entries = entriesOf(folder);
    const skill = part !== "agents" && entries.find(({ name }) => SKILL_FILE.test(name));
    for (const entry of skill && folder !== top ? [skill] : entries) {
      const path = join(folder, entry.name);
      if (entry === skill || (part !== "skills" && entry.name.endsWith(".md"))) files.push(path);
      else if (!entry.isFile() && folders.length < MAX_FOLDERS) folders.push(path);
    }
  }
  return files.filter(isFile);
}

/** Claude Code forgives case and separators in a subagent's name. */
const comparable = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

function textsNamed(wanted: string, { path, prefix }: Source, part: Part): string[] {
  const asked = comparable(wanted);
  const start = comparable(`${prefix}:`);
  const name = prefix && asked.startsWith(start) ? asked.slice(start.length) : asked;
  // Another plugin's name. A bare name may still mean this one.
  if (prefix && name === asked && asked.includes(":")) return [];
  return filesIn(path, part).flatMap((file) => {
    const text = ignoreErrors(UNREADABLE, () => readFileSync(file, "utf8"));
    if (text === null) return [];
    const place = SKILL_FILE.test(basename(file)) ? dirname(file) : file.replace(/\.md$/, "");
    const groups = file === path || place === path ? [] : relative(path, place).split(sep).slice(0, -1);
    const names = [basename(place), declaredNameOf(text) ?? []]
      .flat()
      .flatMap((own) => [own, [...groups, own].join(":")]);
    return names.map(comparable).includes(name) ? [text] : [];
  });
}

/** The .claude folders below the top, nearest first. Claude Code loads one when it reads a file beside it. */
function nestedSources(top: string): Source[] {
  const [folders, sources] = [[top], [] as Source[]];
  for (const folder of folders) {
    for (const { name } of entriesOf(folder).filter((entry) => entry.isDirectory())) {
      const path = join(folder, name);
      if (name === ".claude")
        sources.push({ path: join(path, "skills"), prefix: relative(top, folder).replaceAll(sep, "/") });
      else if (name !== ".git" && name !== "node_modules" && folders.length < MAX_FOLDERS) folders.push(path);
    }
  }
  return sources;
}

/** `folders` are those in which the session may have started. */
export function findDefinitions(kind: DefinitionKind, name: string, configFolder: string, folders: string[]): string[] {
  const homes = [managedSettingsFolder(), ...folders.flatMap(andAbove)].map((folder) => join(folder, ".claude"));
  const textsIn = (sourcesOf: (part: Part) => Source[]) =>
    PARTS[kind].flatMap((part) => sourcesOf(part).flatMap((source) => textsNamed(name, source, part)));
  const own = textsIn((part) => uniq([configFolder, ...homes]).map((home) => ({ path: join(home, part) })));
  const hasPrefix = name.includes(":");
  if (own.length > 0 && !hasPrefix) return own;
  const texts = [...own, ...textsIn((part) => pluginSources(configFolder, part))];
  if (kind === "agent" || (hasPrefix && texts.length > 0)) return texts;
  const nested = uniq(folders).flatMap(nestedSources);
  return [...texts, ...nested.flatMap((source) => textsNamed(name, source, "skills"))];
}
