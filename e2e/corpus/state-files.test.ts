import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020";
import { expect, test } from "vitest";
import { validateText } from "@/connector/state-files/validate";
import { blankProject } from "@/lib/state-files/devctl/project";
import { DEVCTL } from "@/lib/state-files/devctl/questions";
import { progressOf } from "@/lib/state-files/interview/engine";
import { readTimestamp } from "@/lib/state-files/interview/timestamp";
import { parseStateText, readStateText } from "@/lib/state-files/text";
import { workbenchFormat } from "@/lib/state-files/workbench/format";
import { readProjectSchema } from "@/lib/state-files/workbench/project-schema";
import { rewriteYaml } from "@/lib/state-files/yaml";

const textOf = (path: string) => readFileSync(new URL(`../../../shared/data/${path}`, import.meta.url), "utf8");
const jsonOf = (path: string) => JSON.parse(textOf(path));
const verdictOn = (path: string) => validateText(async () => textOf(path), null);
const [interviews, tasks] = [jsonOf("interview/index.json"), jsonOf("dev-flow/index.json")];
const published = (name: string) =>
  new Ajv2020({ strict: false }).compile(JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8")));

test.each(interviews.valid)("$file is valid, and goes on at $next", async ({ file, next }) => {
  expect(await verdictOn(`interview/${file}`)).toEqual({ valid: true, format: "interview", findings: [] });
  const interview = jsonOf(`interview/${file}`);
  expect(published("interview")(interview)).toBe(true);
  const config = Object.keys(DEVCTL.questions)
    .filter((id) => interview.answers[id])
    .reduce((so, id) => DEVCTL.questions[id].apply(so, interview.answers[id].value), blankProject("shop", "README.md"));
  expect(progressOf(DEVCTL, interview, config).next).toBe(next);
});

test.each(interviews.invalid)("$file is refused at $pointer", async ({ file, pointer }) => {
  expect(await verdictOn(`interview/${file}`)).toMatchObject({
    valid: false,
    format: "interview",
    findings: [{ pointer }],
  });
});

test("timestamps get Python's verdict", () => {
  const { accepted, rejected } = jsonOf("interview/timestamps.json");
  expect(accepted.filter(({ text }) => !readTimestamp(text))).toEqual([]);
  expect(rejected.filter(readTimestamp)).toEqual([]);
});

test.each([...tasks.valid, ...tasks.invalid, ...tasks.inconsistent])(
  "$file gets its verdict",
  async ({ file, pointer }) => {
    expect(await verdictOn(`dev-flow/${file}`)).toMatchObject({ format: "dev-flow", valid: pointer === undefined });
    const text = textOf(`dev-flow/${file}`);
    expect(published("dev-flow-state-v6")(parseStateText(text))).toBe(!file.startsWith("invalid"));
    if (file.endsWith(".yaml")) expect(rewriteYaml(text, parseStateText(text), parseStateText(text))).toBe(text);
  },
);

test("the lessons' files load, also by the lessons' own schemas", async () => {
  for (const path of ["lesson-34/agent_state", "lesson-34/task_board", "lesson-32/task_board"]) {
    expect(await verdictOn(`workbench/${path}.json`)).toMatchObject({ valid: true });
  }
  expect(await verdictOn("workbench/lesson-32/agent_state.json")).toMatchObject({
    findings: [{ pointer: "/schema_version" }],
  });
  for (const [lesson, file] of [
    [34, "agent_state"],
    [42, "agent_state"],
    [42, "task_board"],
  ] as const) {
    const format = workbenchFormat(
      file,
      readProjectSchema(file, jsonOf(`workbench/lesson-${lesson}/${file}.schema.json`)),
    );
    expect(format.check(readStateText(textOf(`workbench/lesson-34/${file}.json`)))).toEqual([]);
  }
});
