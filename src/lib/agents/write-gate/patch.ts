const HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$/s;

/** The files that a patch for the `apply_patch` tool names. The clients read headers leniently, so this does too. */
export function filesInPatch(patch: string): string[] {
  const paths = patch.split("\n").flatMap((line) => HEADER.exec(line.trim())?.[1]?.trim() ?? []);
  return [...new Set(paths)];
}
