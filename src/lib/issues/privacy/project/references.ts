import { type Detector, matcherOf } from "@/lib/platform/credentials/credential";
import { isUncommon } from "@/lib/platform/personal-data/common-words";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { wordsOf } from "@/lib/platform/personal-data/words";

const PATH = /(?<![\w.@/\\-])[\w.@/\\-]{1,400}\.[a-z]{1,8}\b/gi;
/** A report on a harness has to name its files, and these are the same in every project. */
const SHARED = /^(?:\.[\w-]+\/|docs\/(?:ARCHITECTURE|TESTING|known-issues)\.md$)/;

/** Paths of the project's files, where they say what it is about. */
export const pathDetector = (paths: Set<string>): Detector<PrivacyFinding> =>
  function* (text) {
    for (const { 0: written, index } of text.matchAll(PATH)) {
      const parts = written.split(/[/\\]/);
      const path = parts
        .slice(0, -1)
        .map((_, at) => parts.slice(at).join("/"))
        .find((tail) => paths.has(tail));
      if (!path || SHARED.test(path) || !wordsOf(path.replace(/\.\w+$/, "")).some(isUncommon)) continue;
      const end = index + written.length;
      yield { kind: "path", label: "path of a file in your project", start: end - path.length, end };
    }
  };

/**
 * A checkout's path reveals its owner and its name, even in ordinary words. A top-level folder such as `/app` does not.
 */
export const folderDetector = (folders: string[]): Detector<PrivacyFinding> =>
  function* (text) {
    for (const folder of folders.filter((path) => path.split(/[/\\]/).length > 2)) {
      for (let start = text.indexOf(folder); start >= 0; start = text.indexOf(folder, start + folder.length))
        yield { kind: "path", label: "folder of your checkout", start, end: start + folder.length };
    }
  };

const TICKET = /\b(?<key>[A-Z][A-Z\d]{1,9})-\d{2,7}\b/;
const STANDARD = /^(?:UTF|SHA|AES|RSA|CVE|CWE|ISO|RFC|IEEE|ECMA|PEP|TLS|HTTP|GH|GPT|ES|TS|VCM|ADR)$/;

/** Tickets of the tracker that the project's branches and commits name. */
export function ticketDetector(history: string): Detector<PrivacyFinding> {
  const keys = new Set(Array.from(history.matchAll(new RegExp(TICKET, "g")), ({ groups }) => groups?.key));
  const facts = { kind: "ticket", label: "ticket in your project's tracker" } as const;
  return matcherOf(facts, TICKET, (_, { key = "" }) => keys.has(key) && !STANDARD.test(key));
}
