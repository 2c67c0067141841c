import { join } from "node:path";
import type { Machine } from "./machine";
import { type Pack, unpack } from "./packs";
import type { Team } from "./team";

export const agentFile = (name: string, body = "Review the change.", fields = "") =>
  `---\nname: ${name}\ndescription: The ${name} of this project\n${fields}---\n\n${body}\n`;

export function commitAll(machine: Machine, subject: string) {
  machine.git("add", "-A");
  machine.git("commit", "-m", subject);
}

/** A small installation in VCM's format, in words of our own. */
export function vcmLike(version: string, rule: string): Pack {
  const block = (words: string) => `<!-- VCM:BEGIN version=1 -->\n${words}\n<!-- VCM:END -->\n`;
  const files = {
    "CLAUDE.md": { content: `# Shop\n\n${block(rule)}` },
    ".claude/agents/coder.md": { content: agentFile("coder", block("Wait with `vcm-long-running-validation`.")) },
    ".claude/agents/reviewer.md": { content: agentFile("reviewer", block("Check the work.")) },
    ".gitignore": { content: "# VCM:BEGIN version=1\n.ai/vcm/\n.claude/worktrees/\n# VCM:END\n" },
    ".claude/skills/vcm-long-running-validation/SKILL.md": {
      content: agentFile("vcm-long-running-validation", "Follow it with `.ai/tools/watch-job`."),
    },
    ".ai/tools/watch-job": { content: "#!/bin/sh\n", mode: "755" },
  };
  const entries = Object.entries(files).map(([path, { content }]) => ({
    path,
    ownership: content.includes("VCM:BEGIN") ? "managed-block" : "whole-file",
  }));
  return {
    ...files,
    ".ai/vcm-harness-manifest.json": { content: JSON.stringify({ harnessVersion: version, entries }, null, 2) },
  };
}

/** Stands in for VCM's package: its installer writes these files. Gives a PATH that holds it. */
export function installVcm(machine: Machine, version: string, pack: Pack): string {
  const root = join(machine.folder, `vcm-${version}`);
  unpack(pack, join(root, "files"));
  const script = `import { cpSync } from "node:fs"; cpSync(${JSON.stringify(join(root, "files"))}, process.argv[2], { recursive: true });`;
  const manifest = JSON.stringify({ name: "vibe-coding-master", version });
  const parts = {
    "package.json": { content: manifest },
    "dist/main.js": {},
    "bin/vcm": { symlink: "../dist/main.js" },
  };
  unpack({ ...parts, "scripts/install-vcm-harness.mjs": { content: script } }, root);
  return `${join(root, "bin")}:${process.env.PATH}`;
}

/** What the Studio shows, by API. */
export function studioOf({ owner: { api }, projectId }: Team) {
  const checkouts = () => api.checkout.list.query({ projectId });
  const worktreeAt = async (path: string) =>
    (await checkouts()).flatMap(({ worktrees }) => worktrees).find((worktree) => worktree.path === path);
  /** Fails until the worktree's first scan has arrived. */
  async function scanOf(path: string) {
    const { id } = await worktreeAt(path);
    const scan = await api.harness.get.query({ worktreeId: id });
    if (!scan.summary) throw new Error("The scan has not arrived yet.");
    const file = (wanted: string) => scan.files.find((each) => each.path === wanted);
    const text = async (wanted: string) =>
      (await api.harness.text.query({ projectId, path: wanted, digest: file(wanted).digest })).source;
    return { ...scan, id, file, text };
  }
  return { checkouts, worktreeAt, scanOf };
}

/** `countersign harness status --json`. Each of `faults` is a path and a rule. */
export async function statusOn(machine: Machine, env = {}) {
  const { code, stdout, stderr } = await machine.cli(["harness", "status", "--json"], { env });
  if (!stdout) throw new Error(stderr);
  const status = JSON.parse(stdout);
  const faults = status.findings.map(({ location, rule }) => `${location.path} ${rule.replace("harness.", "")}`);
  return {
    ...status,
    code,
    stdout,
    faults,
    file: (wanted: string) => status.files.find(({ path }) => path === wanted),
  };
}
