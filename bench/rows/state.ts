// `state validate` on a 1 MB file of each kind, as a whole process, and on one ten times as large.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCli } from "../../e2e/support/server";
import { itemOf, jsonText, taskAtGate } from "../../e2e/support/state";
import { yamlOf } from "../../src/lib/state-files/yaml";
import type { Row } from "../support/bench";
import { listOf, words } from "../support/inputs";
import { medianTime } from "../support/measure";

export const needsNoDatabase = true;

const PHRASES = listOf(500, () => words(12));
const phraseOf = (index: number) => `${PHRASES[index % PHRASES.length]} ${index}`;

// Issues are covered by no stored digest, so a task can be given any number of them.
const taskOf = (count: number) => ({
  ...taskAtGate(),
  issues: listOf(count, (index) => ({
    id: `issue:${index}`,
    status: "resolved",
    summary: phraseOf(index),
    refs: [`src/part${index}.ts`],
  })),
});

const FILES = {
  "Dev Flow task in YAML": (count: number) => yamlOf(taskOf(count)),
  "Dev Flow task in JSON": (count: number) => jsonText(taskOf(count)),
  "workbench board": (count: number) => jsonText(listOf(count, (index) => itemOf(index, { goal: phraseOf(index) }))),
};

export default (async (bench) => {
  const file = join(bench.folder(), "state");
  for (const [kind, textOf] of Object.entries(FILES)) {
    const bytesEach = (textOf(2_000).length - textOf(1_000).length) / 1_000;
    for (const megabytes of [1, 10]) {
      writeFileSync(file, textOf(Math.ceil((megabytes * 2 ** 20) / bytesEach)));
      async function validate() {
        const { code, stdout } = await runCli(["state", "validate", file]);
        if (code !== 0) throw new Error(stdout);
      }
      const value = await medianTime(validate, { samples: megabytes === 1 ? 5 : 1, warmUps: 0 });
      bench.report({ name: `Validate a ${kind}, ${megabytes} MB`, value, atMost: megabytes === 1 ? 300 : undefined });
    }
  }
}) satisfies Row;
