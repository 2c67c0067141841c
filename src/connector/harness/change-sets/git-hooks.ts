import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { requireCheckout } from "@/connector/repositories/checkout";
import { readConfig } from "@/connector/repositories/config";
import { stateFolderOf } from "@/connector/repositories/connection";
import { git, gitPath, gitVersion, nullIfNone, outputFields } from "@/connector/repositories/git";
import { MAX_HOOK_MS } from "@/lib/harness/change-sets/operations";
import { Refusal } from "@/lib/platform/refusal";
import { isOlder } from "@/lib/platform/versions";

const FIRST_WITH_HOOK_RUN = "2.36";

export interface GitHooks {
  worktree: string;
  folder: string;
  /** The events that git's configuration has a hook for. */
  configured: string[];
}

export async function readGitHooks(worktree: string): Promise<GitHooks> {
  const [folder, settings] = await Promise.all([
    gitPath(worktree, "hooks"),
    git(worktree, ["config", "-z", "--get-regexp", String.raw`^hook\..*\.event$`]).catch(nullIfNone),
  ]);
  const configured = outputFields(settings ?? "").map((setting) => setting.slice(setting.indexOf("\n") + 1));
  return { worktree, folder, configured };
}

function isProgram(file: string) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

const fileOf = ({ folder }: GitHooks, name: string) =>
  [name, `${name}.exe`].map((each) => join(folder, each)).find(isProgram);

export const hasHook = (hooks: GitHooks, name: string) =>
  hooks.configured.includes(name) || Boolean(fileOf(hooks, name));

/** The git command that runs a hook. An older git does it through an alias, which gives it the same shell and folder. */
async function commandFor(hooks: GitHooks, name: string) {
  const version = await gitVersion(hooks.worktree);
  if (!isOlder(version, FIRST_WITH_HOOK_RUN)) return ["hook", "run", "--ignore-missing", name, "--"];
  const file = fileOf(hooks, name);
  return file && ["-c", "alias.countersign-hook=!exec 1>&2", "countersign-hook", file];
}

/** The connector may have been started from another repository, whose PATH lacks the tools that these hooks run. */
function pathFor(worktree: string) {
  const own = readConfig(stateFolderOf(requireCheckout(worktree)))?.setup.path;
  return [own, process.env.PATH].filter(Boolean).join(delimiter);
}

export async function runHook(hooks: GitHooks, name: string, args: string[] = [], env = {}) {
  const command = hasHook(hooks, name) && (await commandFor(hooks, name));
  if (!command) return;
  const options = { env: { ...env, PATH: pathFor(hooks.worktree), GIT_EDITOR: ":" }, timeoutMs: MAX_HOOK_MS };
  await git(hooks.worktree, [...command, ...args], options).catch((error: Error) => {
    const output = error.message.replace(/^git \S+ failed: (?:Command failed: .*)?/, "");
    throw new Refusal("conflict", `The repository's ${name} hook failed, so nothing was changed.\n${output}`.trim());
  });
}
