import { useSearchParams } from "next/navigation";
import { createContext, use } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { projectPath } from "@/components/platform/navigation";
import type { FileKind } from "@/lib/harness/paths";
import type { Report } from "@/lib/harness/report";
import type { Finding, Location } from "@/lib/platform/validation/finding";
import type { CheckoutView, WorktreeView } from "@/lib/repositories/checkout";

export interface Studio extends Report {
  checkouts: CheckoutView[];
  checkout: CheckoutView;
  worktree: WorktreeView;
  /** All findings, most severe first. */
  findings: Finding[];
}

export const StudioContext = createContext<Studio | null>(null);

/** The chosen worktree and its last scan. */
export const useStudio = () => use(StudioContext) as Studio;

export const useFiles = (...kinds: FileKind[]) => useStudio().files.filter(({ kind }) => kinds.includes(kind));

/** Builds Studio URLs that keep the chosen worktree (`?at=`). */
export function useStudioUrls() {
  const { id } = useCurrentProject();
  const at = useSearchParams().get("at");
  function to(view: string, values: Record<string, string | number | null | undefined> = {}) {
    const given = Object.entries({ at, ...values }).filter(([, value]) => value);
    const query = `${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`.replaceAll("%2F", "/");
    return projectPath(id, `/harness${view}${query && `?${query}`}`);
  }
  return { to, toFile: ({ path, line }: Location) => to("/file", { path, line }) };
}
