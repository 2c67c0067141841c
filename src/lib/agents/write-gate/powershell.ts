// Reduces a PowerShell line to the programs that it runs. It knows only fixed words, pipes and lists of commands: a
// variable, a script block, a bracket or a redirection into a file makes the whole line unknown.

const READING_CMDLETS = new Set(
  `cat cd dir echo format-list format-table gc gci get-childitem get-command get-content get-date get-filehash get-item
  get-location ls measure-object out-null out-string pwd resolve-path select select-object select-string set-location sls
  sort-object split-path test-path type write-output`.split(/\s+/),
);
/** Other names that a Unix shell knows, such as `sort` and `find`, mean something else here. */
const SAME_AS_ON_UNIX = /^(git|gh|rg|node|countersign)(?:\.exe|\.cmd)?$/;

const SEPARATOR = /&&|\|\||[|;\n]/;
/** PowerShell 5 lets a double quote, or a backslash at the end, split an argument. It also reads curly quotes. */
const QUOTED = /'[^'"\u2018-\u201e]*(?<!\\)'|"[^"$`\u2018-\u201e]*(?<!\\)"/;
const BARE = /2>&1|2>\$null|[\w./\\:*?=~+,-]+/;
const TOKEN = new RegExp(`[ \\t]*(?:(${SEPARATOR.source})|(${QUOTED.source}|${BARE.source})(?![^\\s|;&]))`, "gy");

/** The commands that are not known to read, for the rules of the Unix shell to judge. Null if the line is unknown. */
export function powerShellProgramsOf(given: string): string[][] | null {
  const line = given.replaceAll("\r\n", "\n").trim();
  const tokens = [...line.matchAll(TOKEN)];
  if (tokens.map(([text]) => text).join("") !== line) return null;
  const commands: string[][] = [[]];
  for (const [, , word] of tokens) {
    if (word === undefined) commands.push([]);
    else if (!word.startsWith("2>")) commands.at(-1)?.push(word);
  }
  const programs: string[][] = [];
  for (const [name, ...args] of commands) {
    if (name === undefined || READING_CMDLETS.has(name.toLowerCase())) continue;
    const program = SAME_AS_ON_UNIX.exec(name.toLowerCase())?.[1];
    // Outside quotes, a comma makes a list of arguments.
    if (!program || args.some((arg) => /^[^'"]*,-/.test(arg))) return null;
    programs.push([program, ...args.map((arg) => arg.replace(/^(['"])(.*)\1$/s, "$2"))]);
  }
  return programs;
}
