import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawFrom } from "../../../../e2e/support/privacy/draw";
import { projectOf, sourceOf } from "../../../../e2e/support/privacy/project";
import { casesOf, isRight } from "../../../../e2e/support/privacy/score";
import {
  firstFreshPart,
  reservedPart,
  secondFreshPart,
  secondReservedPart,
  secondWorkingPart,
  thirdFreshPart,
  workingPart,
} from "../../../../e2e/support/privacy/templates";
import { fenced, lines, tuningPart } from "../../../../e2e/support/privacy/tuning";
import { secondTuningPart } from "../../../../e2e/support/privacy/tuning-second";
import { thirdTuningPart } from "../../../../e2e/support/privacy/tuning-third";
import { CopyMatcher } from "./project/copies";
import { isForeign, packageNamesIn, readRemote } from "./project/files";
import { nameDetector } from "./project/names";
import { valueDetector, valuesOf } from "./project/values";
import { redact } from "./redact";
import { credentialsIn, reviewText } from "./review";

const redacted = (text: string) => redact(text, reviewText(text));

test.each([1, 2, 3])("the general checks get every case that they were tuned on right (seed %i)", (seed) => {
  const draw = drawFrom(seed);
  const parts = [tuningPart, secondTuningPart, thirdTuningPart, workingPart, reservedPart];
  const cases = parts.flatMap((part) => casesOf(part, draw, projectOf(draw)));
  const general = cases.filter(({ group, kind }) => group !== "project" || kind.endsWith("log"));
  expect(general.filter((one) => !isRight(one, reviewText(one.text)))).toEqual([]);
  expect(general.filter(({ text }) => reviewText(redacted(text)).length > 0)).toEqual([]);
  // Only a credential's finding cannot be kept, so no other kind may be what covers one.
  expect(general.filter((one) => one.group === "credential" && !isRight(one, credentialsIn(one.text)))).toEqual([]);
});

test.each([1, 2, 3])("with the broad nets, the latest cases are right too (seed %i)", (seed) => {
  const draw = drawFrom(seed);
  const cases = [secondWorkingPart, secondReservedPart, firstFreshPart, secondFreshPart, thirdFreshPart].flatMap(
    (part) => casesOf(part, draw, projectOf(draw)),
  );
  const wrong = cases.filter((one) => !isRight(one, reviewText(one.text)));
  expect(wrong.map(({ text }) => text)).toEqual([]);
});

test("a random string that nothing explains is a finding that can be kept, and no credential", () => {
  const text = `It printed ${drawFrom(1).text(40)} and stopped.`;
  expect(redacted(text)).toBe("It printed [secret-1] and stopped.");
  expect(credentialsIn(text)).toEqual([]);
});

test("one thing has one placeholder, and numbers go on from those that are there", () => {
  expect(redacted("[email-2] wrote to Ops@acme.io, dev@acme.io and ops@acme.io from /home/zuvora, as zuvora.")).toBe(
    "[email-2] wrote to [email-3], [email-4] and [email-3] from /home/[user-1], as [user-1].",
  );
});

test("an escaped address is found in its place, however far it is from other escapes", () => {
  const filler = lines(400, () => "An ordinary sentence that fills the report.", "\n\n");
  const text = (address: string) => [filler, address, filler, address, filler].join("\n\n");
  expect(redacted(text("ops%40acme.io"))).toBe(text("[email-1]"));
});

test("what is found inside a log stays a finding of its own", () => {
  const log = fenced(lines(100, (at) => (at === 7 ? "INFO mail to ops@acme.io" : `INFO step ${at}`)));
  expect(reviewText(log).map(({ kind }) => kind)).toEqual(["log", "email"]);
  expect(redacted(log)).toBe(fenced("[log-1]"));
});

test("any text gives ordered findings inside it, and an address is found whatever stands around it", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("```", "\n", "@", "/home/", "<!--", "%40", "10.1."),
  );
  const text = fc.array(piece).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const whole = `${before} ops@acme.io ${after}`;
      const found = reviewText(whole);
      expect(
        found.every(({ start, end }, at) => start >= (found[at - 1]?.start ?? 0) && start < end && end <= whole.length),
      ).toBe(true);
      expect(redact(whole, found)).not.toContain("ops@acme.io");
    }),
    { seed: 1 },
  );
});

describe("the project's checks", () => {
  test("a copy is found at any indent, after any text in any script", () => {
    const source = sourceOf(drawFrom(1));
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), fc.constantFrom("", "\t", "> ", "+ ", "12│ "), (before, indent) => {
        const text = `${before}\n\nSee:\n\n${fenced(source.replace(/^ */gm, indent))}\n\nThat is all.`;
        const matcher = new CopyMatcher(text);
        matcher.read(new TextEncoder().encode(`// Ünïcode\r\n${source.replaceAll("\n", "\r\n")}`));
        expect(redact(text, matcher.findings())).toBe(`${before}\n\nSee:\n\n${fenced("[excerpt-1]")}\n\nThat is all.`);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test("a name that is an ordinary word counts only where it is used as a name", () => {
    const detect = nameDetector({
      projects: ["atlas", "my-web-app"],
      remotes: [],
      people: ["Zoë Kuvarn"],
      logins: [],
      machines: [],
      branches: ["main", "fix/login-page"],
    });
    const text =
      "An atlas of my web app on main. Fix login page, Zoe Kuvarn: the atlas repo, ~/code/atlas, fix/login-page.";
    const found = [...detect(text)].sort((a, b) => a.start - b.start || b.end - a.end);
    expect(redact(text, found)).toBe(
      "An atlas of my web app on main. Fix login page, [person-1]: the [project-1] repo, ~/code/[project-1], [branch-1].",
    );
  });

  test("only the .env values that are the project's own count, and a secret as a credential", () => {
    const ordinary = {
      A: "production",
      B: "3000",
      C: "us-east-1",
      D: "http://localhost:5173/api",
      E: "Europe/Berlin",
      DB_PASSWORD: "postgres",
    };
    const values = valuesOf({ ...ordinary, BUCKET: "kuvarn-exports", SMTP_PASSWORD: "aB3-xY9zQ" });
    const text = `${Object.values(ordinary).join(" ")} kuvarn-exports aB3-xY9zQ`;
    const found = reviewText(text, [...valueDetector(values)(text)]);
    expect(found.map(({ kind, start, end }) => [kind, text.slice(start, end)])).toEqual([
      ["setting", "kuvarn-exports"],
      ["credential", "aB3-xY9zQ"],
    ]);
  });

  test("remotes and manifests are read in their usual forms", () => {
    const forms = [
      "git@git.acme.io:team/shop.git",
      "https://user:word@git.acme.io/team/shop/",
      "ssh://git@git.acme.io:22/team/shop",
    ];
    for (const url of forms) expect(readRemote(url)).toEqual({ host: "git.acme.io", parts: ["team", "shop"] });
    expect(["/srv/shop.git", "../shop", "C:/code/shop", "file:///srv/shop"].map(readRemote)).toEqual([
      null,
      null,
      null,
      null,
    ]);
    const paths = [
      "yarn.lock",
      "pnpm-lock.yaml",
      "LICENSE",
      "src/folder-lock.ts",
      "src/license-check.ts",
      "ui/notice.tsx",
    ];
    expect(paths.filter(isForeign)).toEqual(paths.slice(0, 3));
    expect(packageNamesIn("go.mod", "module git.acme.io/team/shop\n")).toEqual(["team", "shop"]);
    expect(packageNamesIn("packages/ui/package.json", '{\n  "name": "@team/ui"\n}')).toEqual(["@team"]);
  });
});
