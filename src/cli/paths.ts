import { escapedName } from "@/lib/platform/text/escaped-name";

const MOST_LISTED = 30;

export function listPaths(paths: string[]): string[] {
  const more = paths.length > MOST_LISTED ? [`  and ${paths.length - MOST_LISTED} more`] : [];
  return [...paths.slice(0, MOST_LISTED).map((path) => `  - ${escapedName(path)}`), ...more];
}
