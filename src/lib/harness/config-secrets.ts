// In a settings or MCP file a value's position makes it a secret. This reads JSON and TOML alike, valid or not.
const TOKEN =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|^[ \t]*\[+[a-z][^\n\]]*\]+|[\w.+-]+|[{}[\]:=,]/gim;
const HOLDS_SECRETS = /(?:^|[._])(?:env|environment|headers|set)$/i;
const SECRET_NAME =
  /(?:secret|token|pass(?:word|wd|phrase)?|pwd|key|credentials?|auth(?:orization)?|cookie|dsn|[_-]pat)$/i;
const REFERENCE = /^(?:\w{1,12} )?(?:\$\{[\w:]+\}|\$\w+|<[^<>]+>)$/;
const SWITCH = /^(?:\d{1,9}|true|false|[a-z]{1,12}|claude-[\w.-]{1,40})$/;

const MAX_NAME_LENGTH = 100;

export interface Span {
  start: number;
  end: number;
  /** True for an unquoted number, whose mask must be quoted. */
  isBare?: boolean;
}

function isSecret(name: string, value: string, isInEnvironment: boolean): boolean {
  if (!value || REFERENCE.test(value)) return false;
  if (SECRET_NAME.test(name)) return !/^(?:[01]|true|false)$/.test(value);
  return (isInEnvironment || /^[A-Z][A-Z\d_]+$/.test(name)) && !SWITCH.test(value);
}

/** The values of environment variables and headers, of secret-sounding keys, and of secret-sounding options. */
export function* configSecrets(text: string): Iterable<Span> {
  const containers: string[] = [];
  let table = "";
  let name = "";
  let previous = "";
  const tokens = [...text.matchAll(TOKEN)];
  for (const [position, { 0: token, index }] of tokens.entries()) {
    const quotes = /^(?:"""|'''|["'])?/.exec(token)?.[0] ?? "";
    const isClosed = token.length >= 2 * quotes.length && token.endsWith(quotes);
    const value = token.slice(quotes.length, isClosed ? token.length - quotes.length : undefined);
    if (token === "{" || token === "[") containers.push(name);
    else if (token === "}" || token === "]") name = containers.pop() ?? "";
    else if (!quotes && token.endsWith("]")) table = token.replace(/[\s[\]"]/g, "").slice(-MAX_NAME_LENGTH);
    else if (/^[:=]$/.test(tokens[position + 1]?.[0] ?? "")) name = value.slice(-MAX_NAME_LENGTH);
    else if (/^-?\d./.test(token) && SECRET_NAME.test(name))
      yield { start: index, end: index + token.length, isBare: true };
    else if (quotes) {
      const isInEnvironment = [containers.at(-1) ?? table, name.replace(/\.[^.]*$|^[^.]*$/, "")].some((holder) =>
        HOLDS_SECRETS.test(holder),
      );
      // An argument is named by the option before it, or by what stands before its own "=".
      const [assignment = "", assigned] = /^(-{0,2}[\w-]{1,80})=/.exec(value) ?? [];
      const option = previous.startsWith("-") && !value.startsWith("-") ? previous : "";
      const start = index + quotes.length;
      const end = start + value.length;
      if (isSecret(name, value, isInEnvironment) || isSecret(option, value, false)) yield { start, end };
      else if (assigned && !/\s/.test(value) && isSecret(assigned, value.slice(assignment.length), false)) {
        yield { start: start + assignment.length, end };
      }
      previous = assigned ? "" : value;
    }
  }
}
