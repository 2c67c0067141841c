// Real harnesses, from the reference material beside the repository.
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export type Pack = Record<string, { mode?: string; content?: string; symlink?: string }>;

const readData = (path: string) =>
  JSON.parse(readFileSync(new URL(`../../../shared/data/${path}`, import.meta.url), "utf8"));

export const harnessPack = (name: string): Pack => readData(`harness/${name}.json`).files;

/** The tools' code is not in the data, so each gets a placeholder. */
export function vcmPack(version: string): Pack {
  const { "gitignore.txt": ignored, ...files } = readData(`vcm/installed-${version}.json`);
  const { entries } = JSON.parse(files[".ai/vcm-harness-manifest.json"].content);
  const tools = entries.filter(({ path }) => /^\.ai\/tools\/./.test(path));
  const placeholder = { mode: "755", content: "#!/usr/bin/env python3\n" };
  return { ...files, ".gitignore": ignored, ...Object.fromEntries(tools.map(({ path }) => [path, placeholder])) };
}

export function unpack(pack: Pack, folder: string) {
  for (const [path, { mode = "644", content = "", symlink }] of Object.entries(pack)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    if (symlink) {
      symlinkSync(symlink, file);
      continue;
    }
    writeFileSync(file, content);
    chmodSync(file, mode.slice(-3));
  }
}
