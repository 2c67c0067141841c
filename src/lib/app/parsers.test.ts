import fc from "fast-check";
import { expect, test } from "vitest";
import { refusalAt } from "@/lib/harness/change-sets/paths";
import { setField } from "@/lib/harness/change-sets/set-field";
import { readManifest } from "@/lib/harness/manifest";
import { scriptsOf } from "@/lib/harness/scripts";
import { FIELD_NAMES } from "@/lib/issues/draft";
import { readIssueUrl } from "@/lib/issues/links";
import { fencedBlocks } from "@/lib/issues/privacy/fences";
import { packageNamesIn, readRemote } from "@/lib/issues/privacy/project/files";
import { readReport } from "@/lib/issues/read-report";
import { readRepository } from "@/lib/issues/repository";
import { Refusal } from "@/lib/platform/refusal";
import { parseStateText } from "@/lib/state-files/text";

const SITE = "https://github.com";
const ADDRESS = [`${SITE}/`, "git@host:", "a/b", "a", "/", "..", ".git", "/issues/", "1", "@", ":", "?", "#", "%"];
const MARKDOWN = ["\n", "\r\n", "# ", "```", "~~~", "Impact: ", "Urgency", "**", "- ", "> ", "constructor", ":"];

/** For each parser: the pieces of its grammar, and what holds for any jumble of them. */
const PARSERS: Record<string, [pieces: string[], check: (text: string) => void]> = {
  "a repository": [
    ADDRESS,
    (text) => {
      const name = readRepository(text) ?? "a/b";
      expect(new URL(`${SITE}/${name}`).pathname.split("/")).toEqual(["", ...name.split("/")]);
    },
  ],
  "an issue's address": [
    ADDRESS,
    (text) => {
      const issue = readIssueUrl(`${SITE}/a/b/issues/1${text}`, SITE, "a/b");
      if (issue) expect(issue.url).toMatch(/^https:\/\/github\.com\/a\/b\/issues\/\d+$/);
    },
  ],
  "a git remote": [
    ADDRESS,
    (text) => {
      for (const part of readRemote(text)?.parts ?? []) expect(text).toContain(part);
    },
  ],
  "a package's name": [
    ['"name": "', "module ", "@", "/", "a", ".", "\n", "{"],
    (text) => {
      for (const name of packageNamesIn("package.json", text)) expect(text).toContain(name);
    },
  ],
  "a feedback report": [MARKDOWN, (text) => expect(Object.keys(readReport(text))).toEqual([...FIELD_NAMES])],
  "fenced blocks": [
    MARKDOWN,
    (text) => {
      const bounds = [0, ...fencedBlocks(text).flatMap(({ start, end }) => [start, end]), text.length];
      expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    },
  ],
  "a hook's command": [
    ["node ", "bash -c ", "$CLAUDE_PROJECT_DIR/", "a.sh", ...` "'$(){}|&;<\\\n`],
    (text) => expect(scriptsOf(text)).toBeInstanceOf(Array),
  ],
  "a path to change": [
    [".claude/", "agents/", "a.md", "../", "./", ".git/", "/", "\\", "\0"],
    (text) => {
      if (!refusalAt(text)) expect(text).not.toMatch(/(^|\/)(\.\.?|\.git|)(\/|$)|[\\\0]/);
    },
  ],
  "a manifest's entries": [
    [".claude/", "agents/", "a.md", "../", "/"],
    (path) => {
      const text = JSON.stringify({ harnessVersion: "1", entries: [path, { path, ownership: "whole-file" }] });
      for (const kept of readManifest(text)?.entries.keys() ?? []) expect(kept.split("/")).not.toContain("..");
    },
  ],
  "a field to set": [
    ["model: ", "\n", "  ", "#", '"', "'", "\\", ">", "a"],
    (text) => expect(setField(`---\n${text}\n---\nBody`, "model", "opus") ?? "\n---\nBody").toMatch(/\n---\nBody$/),
  ],
  "a state file": [
    ["a: ", "\n", "  ", "- ", "&x ", "*x", "<<: ", "!!binary ", "? ", "---\n", "__proto__", ...`{}[]",|`],
    (text) => {
      try {
        parseStateText(text);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    },
  ],
};

test.each(Object.entries(PARSERS))("any text can be read as %s", (_, [pieces, check]) => {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 8 },
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (chosen) => void check(chosen.join(""))),
    { seed: 1, numRuns: 1_000 },
  );
});
