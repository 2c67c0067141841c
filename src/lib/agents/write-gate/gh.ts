// The commands of GitHub's `gh` that change nothing, here or on GitHub.

const READS = new RegExp(
  `^(${[
    "(--version|version|status|help|search)",
    "(pr|issue|repo|release|run|workflow|gist|ruleset|project|discussion) (list|ls|view)",
    "(label|cache|org|secret|variable|alias|config|extension|ssh-key|gpg-key) (list|ls)",
    "(pr|issue|auth) status",
    "(variable|config) get",
    "pr (diff|checks)",
    "run watch",
    "ruleset check",
    "project (item|field)-list",
  ].join("|")})( |$)`,
);

const API_SWITCH = /^(-i|--(include|paginate|slurp|silent|verbose))$/;
const API_OPTION =
  /^(-[XfFHqtp]|--(?:method|raw-field|field|header|jq|template|preview|hostname|cache)(?![^=]))=?(.*)/s;

/** `gh api` sends a POST as soon as it is given a field. For GraphQL the query decides. */
function apiReads(args: string[]): boolean {
  const endpoints: string[] = [];
  const options: [name: string, value: string][] = [];
  for (const rest = [...args]; rest.length > 0; ) {
    const arg = rest.shift() ?? "";
    const [, name, attached] = API_OPTION.exec(arg) ?? [];
    if (name) options.push([name, attached || (rest.shift() ?? "")]);
    else if (!arg.startsWith("-")) endpoints.push(arg);
    else if (!API_SWITCH.test(arg)) return false;
  }
  const valuesOf = (...names: string[]) => options.filter(([name]) => names.includes(name)).map(([, value]) => value);
  const [methods, fields] = [valuesOf("-X", "--method"), valuesOf("-f", "-F", "--field", "--raw-field")];
  if (!valuesOf("-H", "--header").every((header) => /^(accept|x-github-api-version):/i.test(header))) return false;
  // A value that starts with @ comes from a file.
  if (endpoints.join() === "graphql") return !fields.some((field) => /\bmutation\b|=@/.test(field));
  return methods.length > 0 ? methods.every((method) => /^(GET|HEAD)$/i.test(method)) : fields.length === 0;
}

export function ghReads(args: string[]): boolean {
  if (args[0] === "api") return apiReads(args.slice(1));
  const isRepoOption = (arg = "") => arg === "-R" || arg === "--repo";
  const verbs = args.filter(
    (arg, at) => !isRepoOption(arg) && !isRepoOption(args[at - 1]) && !arg.startsWith("--repo="),
  );
  return READS.test(verbs.slice(0, 2).join(" "));
}
