import { homedir } from "node:os";
import { nearestPresent, realPathOf } from "@/connector/platform/files";
import { editedFileOf } from "@/lib/agents/write-gate/tool-call";
import { writtenPathsOf } from "@/lib/agents/write-gate/written-paths";
import type { HookInput } from "../hook/protocol";
import { configsBelow } from "./above";
import { type Place, placeOf } from "./place";

/** Where a write would land. A word that cannot be a path, as it is too long or loops, leads nowhere. */
function landingOf(path: string): string[] {
  try {
    // Most words of a command are no path at all, and all of those lead to the same folder.
    return [nearestPresent(realPathOf(path))];
  } catch {
    return [];
  }
}

/** The worktrees whose write gate a call must pass: the session's own, and those of other checkouts that it names. */
export function placesWrittenBy(input: HookInput, own: Place | null): Place[] {
  const { paths, sweeps } = writtenPathsOf(input, input.cwd, homedir());
  const swept = own ? [] : configsBelow(input.cwd).flatMap(({ setup }) => setup.hookedFolders.filter(sweeps));
  const named = [...new Set([...paths.flatMap(landingOf), ...swept])].flatMap((path) => placeOf(path) ?? []);
  const isOwnCheckout = ({ config }: Place) => config.folder === own?.config.folder;
  // An edit in another worktree of the session's checkout answers to that worktree's plan.
  const first = (editedFileOf(input) !== null && named.find(isOwnCheckout)) || own;
  const others = new Map(
    named.filter((place) => !isOwnCheckout(place)).map((place) => [place.checkout.worktree, place]),
  );
  return [...(first ? [first] : []), ...others.values()];
}
