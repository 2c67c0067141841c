// What each of a checkout's files is to the privacy review, by its path.

const THIRD_PARTY =
  /(?:^|\/)(?:node_modules|vendor|third_party|\.yarn|\.venv)\/|^\.ai\/vcm|^\.claude\/(?:worktrees\/|skills\/(?:vcm|countersign)-)|(?:\.lockb?|[.-]lock\.(?:json|ya?ml|hcl)|npm-shrinkwrap\.json|go\.sum|\.min\.(?:js|css)|\.map|\.(?:png|jpe?g|gif|webp|ico|svg|pdf|woff2?|ttf|zip|gz|jar|wasm|mp[34]))$|(?:^|\/)(?:LICEN[CS]E|COPYING|NOTICE|CODE_OF_CONDUCT)(?:-MIT|-APACHE)?(?:\.md|\.txt)?$/i;
const BOILERPLATE =
  /(?:^|\/)(?:package\.json|[jt]sconfig[\w.-]*\.json|biome\.jsonc?|\.(?:git|docker|npm|prettier|eslint)ignore|\.(?:gitattributes|editorconfig)|\.(?:eslint|prettier)rc[\w.]*|gradlew(?:\.bat)?|settings\.local\.json|\.mcp\.json)$/;
const ENVIRONMENT = /(?:^|\/)(?:\.env(?:[._-][\w.-]+|rc)?|[\w.-]+\.env|\.dev\.vars|\.flaskenv)$/i;
const SAMPLE = /[._-](?:example|sample|template|dist|defaults?)(?:\.\w+)?$/i;
const CONFIGURATION =
  /\.(?:jsonc?|json5|ya?ml|toml|ini|cfg|conf|config|properties|tf|tfvars|hcl|xml|plist)$|(?:^|\/)(?:\.\w+rc|\.gitmodules|Dockerfile[\w.-]*|Caddyfile|Makefile|Procfile|CNAME|hosts|inventory)$|(?:^|\/)(?:config|conf|deploy)\/[^.]+$/i;
const PROSE = /\.(?:mdx?|rst|txt|adoc|html?|log|snap)$/i;
const MANIFEST = /(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml|go\.mod|composer\.json)$/;
const REPORT = /(?<!de)(?:issue|report|draft|bug|feedback).*\.(?:md|txt|json)$/i;

/** Dependencies, lock files, licences, pictures and an installer's own files. */
export const isForeign = (path: string) => THIRD_PARTY.test(path);
export const isBoilerplate = (path: string) => BOILERPLATE.test(path);
export const isEnvironment = (path: string) => ENVIRONMENT.test(path);
export const isSample = (path: string) => SAMPLE.test(path);
export const isConfiguration = (path: string) => CONFIGURATION.test(path) || isEnvironment(path);
export const isProse = (path: string) => PROSE.test(path);
export const isPackageManifest = (path: string) => MANIFEST.test(path);
/** An untracked file of this name is taken to be where the report itself was written. */
export const isReport = (path: string) => REPORT.test(path);

/** The names that a manifest gives its package. Of a package inside the repository only the scope counts. */
export function packageNamesIn(path: string, text: string): string[] {
  const name = /^(?:[ \t]{0,4}|\{)(?:"?name"?[ \t]*[:=][ \t]*["']|module )([@\w./-]{1,214})/m.exec(text)?.[1] ?? "";
  const parts = name.split("/").filter((part, at) => part !== "" && (at > 0 || !part.includes(".")));
  return path.includes("/") ? parts.filter((part) => part.startsWith("@")) : parts;
}

/** A remote's host, and the owners and name in its path. Null for a folder on this machine. */
export function readRemote(url: string): { host: string; parts: string[] } | null {
  const [, host, path] = /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?([\w.-]{2,})(?::\d+)?[:/](.+?)(?:\.git)?\/?$/i.exec(url) ?? [];
  if (!host || !path || /^(?:file:|\.)/.test(url)) return null;
  return { host, parts: path.split("/").filter((part) => part !== "" && !/^(?:_git|scm|v3)$/.test(part)) };
}
