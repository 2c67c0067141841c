import { matcherOf } from "@/lib/platform/paths/glob";
import type { NamedPath } from "@/lib/platform/paths/named-paths";
import type { Severity } from "@/lib/platform/validation/finding";
import type { Rule } from "@/lib/platform/validation/pipeline";

const area = (severity: Severity, role: string, globs: string) => ({
  severity,
  role,
  covers: matcherOf(globs.split(/\s+/)),
});

const CREDENTIAL_FILES = `.env .env.* *.{env,pem,key,p12,pfx,jks,keystore,tfvars,tfstate} *.{tfstate.backup,tfvars.json} .ssh .aws .kube .gnupg
  .{npmrc,netrc,pypirc,pgpass,htpasswd,envrc,git-credentials,dev.vars} id_{rsa,dsa,ecdsa,ed25519} secrets secrets.{json,yml,yaml,toml}
  credentials.json **/.docker/config.json .dockercfg`;

const AREAS = [
  area("warning", "may hold credentials", CREDENTIAL_FILES),
  area(
    "warning",
    "decides what an agent may do",
    "**/.claude/settings*.json **/.claude/hooks .mcp.json **/.codex/{config.toml,hooks.json,rules} **/.gemini/{settings.json,policies,hooks} opencode.{json,jsonc} **/.opencode/{plugin,plugins} **/.github/{hooks,copilot,extensions,mcp.json} **/.git/{hooks,config}",
  ),
  area(
    "warning",
    "decides how changes are checked and released",
    "**/.github/{workflows,actions} .gitlab-ci.yml .circleci .buildkite Jenkinsfile {azure,bitbucket}-pipelines.yml CODEOWNERS",
  ),
  area("info", "deals with signing in or permissions", "{auth,authn,authz,authentication,authorization,oauth}"),
  area("info", "changes a database's structure", "migrations **/db/migrate"),
  area("info", "describes infrastructure", "*.tf {terraform,k8s,helm}"),
];

const TEMPLATE = /\.(?:example|sample|template|dist)$/;
const MAX_QUOTED = 3;

const holdsCredentials = matcherOf(CREDENTIAL_FILES.split(/\s+/));
const SOURCE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|md)$/;

/** Only the name of such a file leaves the machine. Code in a folder called "secrets" is not one. */
export const isCredentialFile = (path: string) => holdsCredentials(path) && !TEMPLATE.test(path) && !SOURCE.test(path);

/** Goes after "it". Undefined if the path is not sensitive. */
export const sensitiveRoleOf = (path: string) =>
  TEMPLATE.test(path) ? undefined : AREAS.find(({ covers }) => covers(path))?.role;

/** One finding for each area, however many of its files are named. */
export const sensitivePathRule: Rule<{ paths: NamedPath[] }> = {
  id: "sensitive-path",
  layer: "semantic",
  check: ({ paths }) =>
    AREAS.flatMap(({ severity, role, covers }) => {
      const named = paths.filter(({ path }) => covers(path) && !TEMPLATE.test(path));
      const [first, ...others] = named;
      if (!first) return [];
      const listed = others.slice(0, MAX_QUOTED).map(({ path }) => path);
      const more = others.length > MAX_QUOTED ? ` and ${others.length - MAX_QUOTED} more` : "";
      const message = `This path ${role}.${listed.length > 0 ? ` Likewise ${listed.join(", ")}${more}.` : ""}`;
      return { severity, message, location: { line: first.line, quote: first.path }, risk: "medium" as const };
    }),
};
