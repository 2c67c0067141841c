import { parse } from "tldts";
import type { Detector } from "@/lib/platform/credentials/credential";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { isExampleHost, isPublicHost, isService } from "@/lib/platform/personal-data/public-hosts";

const HOST = /(?<![\w.-])\.?((?:[a-z\d][a-z\d-]{0,62}\.){1,10}[a-z]{2,24})(?![\w(-]|\.\w)/gi;
/** Endings that more often close the name of a file or a property than of a host. */
const NOT_ONLY_HOSTS =
  /\.(?:md|sh|py|rs|pl|tf|so|cc|ml|ps|pm|in|is|it|to|as|do|id|am|ac|mk|zip|mov|map|name|info|data|run|build|next|new|save|search|store|style|link|target|total|family|email|host|page|top|date|java|properties|services|channel|group|codes|events|now|open|read|call|select|show|post|free|active)$/i;

export function isKnownHost(host: string): boolean {
  const { domainWithoutSuffix, subdomain } = parse(host);
  return (
    isExampleHost(host) ||
    isService(host) ||
    host === "127.0.0.1" ||
    isPublicHost(domainWithoutSuffix ?? "", subdomain ?? "")
  );
}

/** A company's whole domain is its own; under a hosting service, only the one host is. */
function scopeOf(host: string): string | null {
  const { isIcann, domain, domainWithoutSuffix } = parse(host);
  if (!isIcann || !domain || isKnownHost(host)) return null;
  const isHosted = isService(domainWithoutSuffix ?? "") || parse(host, { allowPrivateDomains: true }).isPrivate;
  return isHosted ? host : domain;
}

function* hostsIn(text: string) {
  for (const { 0: whole, 1: written = "", index } of text.matchAll(HOST)) {
    const start = index + whole.length - written.length;
    const isAddressed = /(?::\/\/|\w@)$/.test(text.slice(Math.max(0, start - 3), start));
    if (!isAddressed && NOT_ONLY_HOSTS.test(written) && !/-.*\..*\.|\..*-.*\./.test(written)) continue;
    const scope = scopeOf(written.toLowerCase());
    if (scope) yield { scope, start, end: start + written.length };
  }
}

/** Collects which of a text's hosts the project's own files name. The files are many, so it looks for the text's few. */
export class HostMatcher {
  readonly #unseen = new Set<string>();
  readonly #seen = new Set<string>();

  /** A detector that finds nothing, and notes what to look for. */
  readonly learn: Detector<PrivacyFinding> = (text) => {
    for (const { scope } of hostsIn(text)) this.#unseen.add(scope);
    return [];
  };

  get isLooking() {
    return this.#unseen.size > 0;
  }

  /** In source code only an address or a whole string counts, and never one in a comment. */
  read(text: string, isConfiguration: boolean) {
    for (const { 0: written, index } of text.matchAll(isConfiguration ? HOST : ADDRESS_IN_CODE)) {
      const labels = written.toLowerCase().replace(/^\W+/, "").split(".");
      const scope = labels.map((_, at) => labels.slice(at).join(".")).find((suffix) => this.#unseen.has(suffix));
      if (!scope || COMMENT.test(text.slice(Math.max(0, index - 200), index))) continue;
      this.#unseen.delete(scope);
      this.#seen.add(scope);
    }
  }

  readonly detect: Detector<PrivacyFinding> = (text) =>
    [...hostsIn(text)]
      .filter(({ scope }) => this.#seen.has(scope))
      .map(({ start, end }) => ({ kind: "host", label: "host from your project's configuration", start, end }));
}

const ADDRESS_IN_CODE =
  /(?::\/\/|@)[a-z\d][a-z\d.-]{3,200}|["'][a-z\d][a-z\d-]{0,62}(?:\.[a-z\d-]{1,63}){2,8}(?=["':/])/gi;
const COMMENT = /(?:^|\s)(?:#|\/\/|\/?\*|<!--)[^\n]*$/;
