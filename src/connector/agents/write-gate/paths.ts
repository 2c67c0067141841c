import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { realPathOf } from "@/connector/platform/files";
import { findCheckout } from "@/connector/repositories/checkout";
import { readConfig, type Setup } from "@/connector/repositories/config";
import { stateFolderOf } from "@/connector/repositories/connection";
import { isNotePath, isPlanPath } from "@/lib/agents/write-gate/plan-paths";
import type { PathChecks } from "@/lib/agents/write-gate/tool-call";
import { holdOn } from "@/lib/agents/write-gate/write-gate";
import { isWithin } from "@/lib/platform/os";
import type { HookInput } from "../hook/protocol";
import { DIST, readInstallation } from "../install/launcher";
import { settingsLayers } from "../install/settings-file";
import { readWriteGateState } from "./cache";
import { findDefinitions } from "./definitions";
import { writerIn } from "./hold";

/** The worktree of this repository that holds `path`, looking past submodules and nested repositories. */
function worktreeAround(path: string, setup: Setup): string | null {
  const checkout = findCheckout(path);
  if (!checkout || checkout.commonDir === setup.commonDir) return checkout?.worktree ?? null;
  return dirname(checkout.worktree) === checkout.worktree ? null : worktreeAround(dirname(checkout.worktree), setup);
}

/** Whether the session would be held in a worktree, which need not exist yet. */
function isHeldIn(worktree: string, sessionId: string, setup: Setup): boolean {
  const config = readConfig(stateFolderOf(setup));
  const state = config && readWriteGateState(config);
  return !config || !state || holdOn(state, writerIn(config, state, worktree, sessionId)) !== null;
}

export function pathChecksFor(input: HookInput, setup: Setup): PathChecks {
  const { cwd, session_id, transcript_path = "", make, plans_folder } = input;
  // The session's own, which may differ from the connector's.
  const configFolder = make ? undefined : /^(.+)[/\\]projects[/\\]/.exec(transcript_path)?.[1];
  const inConfigFolder = (name: string) => (configFolder ? [join(configFolder, name)] : []);
  /** The session may be outside the checkout, as when it started in the folder above. */
  const projectFolder = () => worktreeAround(cwd, setup) ?? cwd;

  function chosenFolders(setting: "plansDirectory" | "autoMemoryDirectory"): string[] {
    const project = projectFolder();
    const layers = [project, setup.root].flatMap(settingsLayers);
    const chosen = layers.map(({ settings }) => settings?.[setting]).find(Boolean);
    return typeof chosen === "string" ? [resolve(project, chosen.replace(/^~(?=[/\\])/, homedir))] : [];
  }

  /** Null if it goes up: after a symlink, the system and path.resolve disagree on what ".." means. */
  const landingOf = (given: string) => (given.split(/[/\\]/).includes("..") ? null : realPathOf(resolve(cwd, given)));

  return {
    isPlanFile(given) {
      const path = landingOf(given);
      if (!path) return false;
      const worktree = worktreeAround(path, setup);
      if (worktree && isPlanPath(relative(worktree, path).replaceAll(sep, "/"))) return true;
      const folders = () =>
        plans_folder ? [plans_folder] : [...inConfigFolder("plans"), ...chosenFolders("plansDirectory")];
      return path.endsWith(".md") && folders().some((folder) => realPathOf(folder) === dirname(path));
    },

    isMemoryFile(given) {
      const path = landingOf(given);
      if (!path || !isNotePath(path.replaceAll(sep, "/"))) return false;
      // All worktrees share one project's memory, so it need not be beside this session's transcript.
      const ofProject = inConfigFolder("projects").map((projects) =>
        join(
          projects,
          relative(projects, resolve(cwd, given))
            .split(sep)
            .find((name) => name !== "..") ?? "",
          "memory",
        ),
      );
      const ofSubagents = [projectFolder(), setup.root].flatMap((folder) =>
        ["agent-memory", "agent-memory-local"].map((name) => join(folder, ".claude", name)),
      );
      return [...ofProject, ...inConfigFolder("agent-memory"), ...ofSubagents, ...chosenFolders("autoMemoryDirectory")]
        .map(realPathOf)
        .some((folder) => isWithin(folder, path) && !isWithin(folder, setup.root));
    },

    isOwnScript: (path) =>
      isAbsolute(path) &&
      realPathOf(path) === realPathOf(join(readInstallation()?.dist ?? DIST, "..", "bin", "countersign.js")),

    staysHeldAt(path = setup.root) {
      const worktree = worktreeAround(resolve(cwd, path), setup);
      return worktree !== null && isHeldIn(worktree, session_id, setup);
    },

    staysHeldInNew: (name = randomUUID()) =>
      isHeldIn(join(setup.root, ".claude", "worktrees", name.replaceAll("/", "+")), session_id, setup),

    definitionsOf: (kind, name) =>
      findDefinitions(kind, name, configFolder ?? join(homedir(), ".claude"), [cwd, projectFolder(), setup.root]),
  };
}
