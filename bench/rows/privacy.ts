// The privacy review: what it finds beside secretlint, and how long it takes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import { matchProject } from "@/connector/issues/match";
import { findCheckout } from "@/connector/repositories/checkout";
import { reviewText } from "@/lib/issues/privacy/review";
import { VCM_REPOSITORY } from "@/lib/issues/repository";
import { drawFrom } from "../../e2e/support/privacy/draw";
import { projectOf, sourceOf, writeProject } from "../../e2e/support/privacy/project";
import { corpusOf, GROUPS, isRight, type Part } from "../../e2e/support/privacy/score";
import { secondReservedPart } from "../../e2e/support/privacy/templates";
import { lines, tuningPart } from "../../e2e/support/privacy/tuning";
import { thirdTuningPart } from "../../e2e/support/privacy/tuning-third";
import { runCli } from "../../e2e/support/server";
import type { Bench, Row } from "../support/bench";
import { planOf, SEED } from "../support/inputs";
import { medianTime } from "../support/measure";

export const needsNoDatabase = true;

const SEEDS = 10;
const SIZE = 65_536;
const TARGETS = { credential: 99, personal: 95, project: 95 };

const review = async (folder: string, text: string) =>
  reviewText(text, await matchProject(findCheckout(folder), text, { publicRepositories: [VCM_REPOSITORY] }));

async function secretlint(content: string) {
  const { messages } = await lintSource({
    source: { content, filePath: "report.md", contentType: "text" },
    options: { config: { rules: [{ id: creator.meta.id, rule: creator }] } },
  });
  return messages.map(({ range: [start, end] }) => ({ start, end }));
}

/** The rules have been tuned to both, so these figures show a regression and say nothing of unseen cases. */
const scoredPart: Part = (draw, project) => {
  const [reserved, third] = [secondReservedPart(draw, project), thirdTuningPart(draw, project)];
  return { ...reserved, project: third.project, clean: { ...reserved.clean, ...third.clean } };
};

async function score(bench: Bench) {
  const results = [];
  for (let seed = SEED; seed < SEED + SEEDS; seed++) {
    const { cases, folder } = corpusOf(scoredPart, seed, bench.folder());
    for (const one of cases) {
      // The checkout can only add findings, so it is left out where the text alone must give them.
      const isGeneral = one.group === "credential" || one.group === "personal";
      const ours = isRight(one, isGeneral ? reviewText(one.text) : await review(folder, one.text));
      results.push({ ...one, ours, theirs: isRight(one, await secretlint(one.text)) });
    }
  }
  for (const group of GROUPS) {
    const own = results.filter((result) => result.group === group);
    const share = (tool: "ours" | "theirs") =>
      (100 * own.filter((result) => result[tool] === (group !== "clean")).length) / own.length;
    const wrong = [...new Set(own.filter(({ ours }) => !ours).map(({ kind }) => kind))];
    bench.report({
      name: `Privacy, cases tuned to: ${group === "clean" ? "clean reports flagged" : `${group} details caught`}`,
      value: share("ours"),
      unit: "%",
      ...(group === "clean" ? { atMost: 2 } : { atLeast: TARGETS[group] }),
      note: `${share("ours").toFixed(1)}% of ${own.length}; secretlint ${share("theirs").toFixed(1)}%${wrong.length ? `; wrong: ${wrong.join(", ")}` : ""}`,
    });
  }
}

export default (async (bench) => {
  await score(bench);

  const draw = drawFrom(SEED);
  const project = projectOf(draw);
  const files = Array.from({ length: 10_000 }, (_, at) => [
    `src/${at % 100}/${at}.ts`,
    lines(12, () => sourceOf(draw)),
  ]);
  const folder = writeProject(project, bench.folder(), Object.fromEntries(files));
  const { clean, ...sensitive } = tuningPart(draw, project);
  const paragraphs = [clean, ...Object.values(sensitive)].flatMap(Object.values).join("\n\n").replace(/[«»]/g, "");
  const text = (paragraphs + planOf("Report", SIZE)).slice(0, SIZE);
  const file = join(bench.folder(), "report.md");
  writeFileSync(file, text);

  const note = `secretlint ${(await medianTime(() => secretlint(text))).toFixed(1)} ms, for credentials alone`;
  bench.report({
    name: "Privacy: general checks, 64 kB",
    value: await medianTime(() => reviewText(text)),
    atMost: 40,
    note,
  });
  const dense = paragraphs.repeat(8).slice(0, SIZE);
  bench.report({
    name: "Privacy: general checks, 64 kB of nothing but test cases",
    value: await medianTime(() => reviewText(dense)),
  });
  const large = text.repeat(10);
  bench.report({
    name: "Privacy: general checks, 640 kB",
    value: await medianTime(() => reviewText(large), { samples: 5 }),
  });
  const few = { samples: 3, warmUps: 1 };
  const name = "Privacy: 64 kB against 10,000 files (39 MB)";
  bench.report({ name, value: await medianTime(() => review(folder, text), few), atMost: 1_000 });
  const check = () => runCli(["privacy", "check", file], { cwd: folder });
  bench.report({ name: `${name}, the whole command`, value: await medianTime(check, few), atMost: 1_000 });
}) satisfies Row;
