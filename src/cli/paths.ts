import { escapedName } from "@/lib/platform/text/escaped-name";

const MAX_LISTED = 30;

export function listPaths(paths: string[]): string[] {
  const more = paths.length > MAX_LISTED ? [`  and ${paths.length - MAX_LISTED} more`] : [];
  return [...paths.slice(0, MAX_LISTED).map((path) => `  - ${escapedName(path)}`), ...more];
}
