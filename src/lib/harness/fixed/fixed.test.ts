import fc from "fast-check";
import { expect, test } from "vitest";
import { readBuiltIn } from "@/connector/harness/fixed/built-in";
import { digestOfText } from "@/lib/platform/digest";
import type { Edit } from "../change-sets/proposal";
import { harnessOf } from "../harness";
import { type BuiltIn, installBuiltIn, managedDigestOf } from "./install";
import { overwrittenBy, requireUpdatable } from "./review";

type Files = Record<string, string>;

const builtIn = readBuiltIn("harness");
const REVIEWER = ".claude/agents/reviewer.md";
const SKILL = ".claude/skills/countersign-bootstrap/SKILL.md";

function scan(files: Files, { version, files: release }: BuiltIn = builtIn) {
  const blank = { aliases: [], executable: false, secrets: [], obstacle: null };
  return harnessOf(
    Object.entries(files).map(([path, text]) => ({ ...blank, path, text, size: 0, digest: digestOfText(text) })),
    { reference: { version, texts: new Map(release.map(({ path, text }) => [path, text])) } },
  );
}

const applied = (files: Files, edits: Edit[]): Files =>
  Object.fromEntries(
    Object.entries({ ...files, ...Object.fromEntries(edits.map(({ path, content }) => [path, content])) }).filter(
      (entry): entry is [string, string] => entry[1] !== null,
    ),
  );
const install = (files: Files, withRoles: boolean) => applied(files, installBuiltIn(scan(files), builtIn, withRoles));

test("the manifest has the digests of the files (run `npx tsx scripts/harness-digests.ts` after changing one)", () => {
  expect(builtIn.files.map(({ digest }) => digest)).toEqual(builtIn.files.map(managedDigestOf));
});

test("installing keeps a project's own text, does nothing a second time, and can take the roles out again", () => {
  const own = fc
    .array(fc.stringMatching(/^[\w#][\w #`$&]*$/), { minLength: 1 })
    .map((lines) => `${lines.join("\n")}\n`);
  fc.assert(
    fc.property(own, own, (context, reviewer) => {
      const project = { "CLAUDE.md": context, [REVIEWER]: reviewer };
      const installed = install(project, true);
      for (const [path, text] of Object.entries(project)) expect(installed[path]?.startsWith(text)).toBe(true);
      expect(installBuiltIn(scan(installed), builtIn, true)).toEqual([]);
      expect(install(installed, false)).toEqual(install(project, false));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("an update replaces outdated text without a warning, and warns of a hand edit or a project's own skill", () => {
  const files = builtIn.files.map((file) => ({ ...file, text: file.text.replace(/\.\n/g, "!\n") }));
  const next = { version: "1000", files: files.map((file) => ({ ...file, digest: managedDigestOf(file) })) };
  function warningsFor(project: Files) {
    const harness = scan(project, next);
    return overwrittenBy(harness, installBuiltIn(harness, next, false));
  }
  const installed = install({}, false);
  expect(warningsFor({ ...installed, "CLAUDE.md": `Ours.\n${installed["CLAUDE.md"]}` })).toEqual([]);
  expect(warningsFor({ ...installed, [SKILL]: `${installed[SKILL]}Ours.\n` })).toEqual([SKILL]);
  expect(warningsFor({ [SKILL]: "Ours.\n" })).toEqual([SKILL]);
  const newer = applied(installed, installBuiltIn(scan(installed), next, false));
  expect(() => requireUpdatable(scan(newer), "countersign", builtIn.version)).toThrow("newer harness");
});
