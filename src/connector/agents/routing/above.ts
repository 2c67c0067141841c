// A session that starts above a checkout belongs to no project, and sends nothing, until it presents a plan for one.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { ignoreErrors, readStored, safeFileName, writeStored } from "@/connector/platform/files";
import { hookedConfigs } from "@/connector/repositories/config";
import { configFolder } from "@/connector/repositories/connection";
import { namesFolder } from "@/lib/agents/sessions/named-folder";
import { isWithin } from "@/lib/platform/os";
import { saveNote } from "../hook/notes";
import type { HookInput } from "../hook/protocol";
import { type Place, placeOf, repositoryAround } from "./place";

interface Route {
  /** Where the session last presented a plan, or was last held. */
  worktree: string;
  hasPlan: boolean;
}

const fileOf = ({ session_id }: HookInput) => join(configFolder(), "above", `${safeFileName(session_id)}.json`);
const routeOf = (input: HookInput) => readStored<Route>(fileOf(input));

export const forgetRouteOf = (input: HookInput) => rmSync(fileOf(input), { force: true });

/** The write gate has asked for a plan, so the session's next one is probably for this worktree. */
export function noteHold(input: HookInput, { checkout: { worktree } }: Place) {
  if (isWithin(input.cwd, worktree) && routeOf(input)?.worktree !== worktree)
    writeStored(fileOf(input), { worktree, hasPlan: false } satisfies Route);
}

/** Where the session's last plan went. */
export function placeOfLastPlan(input: HookInput): Place | null {
  const route = routeOf(input);
  return route?.hasPlan ? placeOf(route.worktree) : null;
}

export const configsBelow = (folder: string) => hookedConfigs().filter(({ setup }) => isWithin(folder, setup.root));

/** The connected checkouts at any depth, and the other repositories directly in the folder. */
function repositoriesBelow(folder: string) {
  const children = (ignoreErrors(["EACCES", "EPERM", "ENOENT"], () => readdirSync(folder)) ?? [])
    .map((name) => join(folder, name))
    .filter((path) => existsSync(join(path, ".git")));
  const roots = configsBelow(folder).map(({ setup }) => setup.root);
  const all = [...new Set([...children, ...roots])].map((path) => ({ path, place: placeOf(path) }));
  return all.filter(({ path, place }) => place || children.includes(path));
}

/** The repositories that the plan names, or else the one that the session last dealt with, or else the only one. */
function candidatesFor(input: HookInput, plan: string, all: ReturnType<typeof repositoriesBelow>) {
  const named = all.filter(({ path }) => namesFolder(plan, relative(input.cwd, path), path));
  const worktree = routeOf(input)?.worktree;
  const last = (named.length > 0 ? named : all).filter(({ place }) => place && place.checkout.worktree === worktree);
  if (last.length > 0) return last;
  // A session in the home folder, or in a repository of its own, has other things to work on.
  const isOnlyWork = all.length === 1 && input.cwd !== homedir() && !repositoryAround(input.cwd);
  return named.length > 0 ? named : isOnlyWork ? all : [];
}

/**
 * Chooses the project for a plan. One that is for none is left to the terminal, and the write gate then asks for it
 * again if the session writes in a checkout after all.
 */
export function placeOfPlan(input: HookInput, plan: string): Place | null {
  const all = repositoriesBelow(input.cwd);
  if (!all.some(({ place }) => place)) return null;
  const chosen = candidatesFor(input, plan, all).flatMap(({ place }) => place ?? []);
  if (chosen.length > 1) {
    const names = chosen.map(({ checkout }) => relative(input.cwd, checkout.worktree)).join(", ");
    throw new AmbiguousPlan(
      `It names several repositories that are reviewed in Countersign: ${names}. For each in turn, cd into it and present its part of the plan.`,
    );
  }
  const [place = null] = chosen;
  if (place) writeStored(fileOf(input), { worktree: place.checkout.worktree, hasPlan: true } satisfies Route);
  else forgetRouteOf(input);
  const note = "This session's plan was not sent for review, as it did not name this repository's folder.";
  if (!place)
    for (const { place: each } of all)
      if (each?.config.setup.gated) saveNote({ config: each.config, input }, "unsentPlan", note);
  return place;
}

/** The model can put this right by itself. */
export class AmbiguousPlan extends Error {}
