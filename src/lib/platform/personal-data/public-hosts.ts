import { setOf } from "./words";

/** Reserved for documentation and tests, or made up in most of them. */
export const isExampleHost = (host: string) =>
  /(?:^|\.)(?:example(?:\.[a-z]{2,3}){0,2}|test|invalid|localhost(?:\.localdomain)?)$|^(?:test|foo|bar|domain|email|host|company|(?:your|my)-?(?:domain|company|org|site|app|host|server))\.(?:com|org|net|tld)$/i.test(
    host,
  );

/** Services that every project uses. Their customers' own subdomains are not public. */
const SERVICES = setOf(`
  alpinelinux amazon amazonaws anthropic apache apple archive atlassian aws azure biomejs bitbucket bun circleci claude
  cloudflare codeberg codecov crates datadoghq debian deno discord docker editorconfig eslint gcr ghcr git-scm github
  githubusercontent gitlab gnu go golang google googleapis gradle gravatar gstatic hashicorp huggingface ietf
  jestjs jsdelivr json-schema k8s kernel keepachangelog kubernetes maven microsoft mozilla netlify nextjs nodejs npmjs
  nuget openai opencollective opensource paypal pkg playwright pnpm postgresql prettier prisma pypi python
  pythonhosted quay react reactjs readthedocs redis renovatebot rubygems rust-lang schemastore semver sendgrid sentry shields
  slack socket stackoverflow stripe supabase tailwindcss terraform twilio typescriptlang ubuntu unpkg vercel
  visualstudio vite vitejs vitest w3 wikipedia yaml yarnpkg youtube`);
const SERVICE_PARTS = setOf(`
  accounts api app avatars cdn cloud code console dashboard dl en files fonts gist go hooks hub img index json login mcr
  nodejs objects platform proxy raw registry repo s3 security smtp static status storage sum uploads www`);
const MANUALS = /^(?:docs?|developers?|learn|help|support|schemas?|spec)$/;

export const isService = (name: string) => SERVICES.has(name);

/** `name` is the part before the public suffix, and `subdomain` what comes before that. */
export function isPublicHost(name: string, subdomain: string): boolean {
  const parts = subdomain.split(".").filter(Boolean);
  return MANUALS.test(parts[0] ?? "") || (isService(name) && parts.every((part) => SERVICE_PARTS.has(part)));
}
