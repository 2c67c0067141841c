const MOST_LISTED = 30;

/** A file's name can hold a line break or an escape, with which it could pose as a CI service's command. */
const escaped = (path: string) => JSON.stringify(path).slice(1, -1);

export function listPaths(paths: string[]): string[] {
  const more = paths.length > MOST_LISTED ? [`  and ${paths.length - MOST_LISTED} more`] : [];
  return [...paths.slice(0, MOST_LISTED).map((path) => `  - ${escaped(path)}`), ...more];
}
