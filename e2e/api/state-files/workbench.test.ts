import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { commitAll } from "../../support/harness";
import { createMachine, type Machine } from "../../support/machine";
import { mcpOverStdio } from "../../support/mcp";
import { AGENT_STATE, itemOf, jsonText, TOKEN } from "../../support/state";

let machine: Machine;
beforeEach(() => {
  machine = createMachine();
});
afterEach(() => machine.remove());

const state = (...args: string[]) => machine.cli(["state", ...args]);
async function json(...args: string[]) {
  const { stdout, code } = await machine.cli([...args, "--json"]);
  return { code, ...JSON.parse(stdout) };
}
const edit = (path: string, from: string | RegExp, to: string) =>
  machine.write(path, machine.read(path).replace(from, to));

test("a workbench is made, updated and kept valid", async () => {
  expect(await machine.cli(["state", "init"], { cwd: machine.home })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("version control"),
  });
  expect((await state("init")).stdout).toMatch(/no status `done`.*Lock strategy.*What to read next/s);
  expect(await json("state", "update", "--task", "new", "goal=Check the form")).toMatchObject({
    id: "T-001",
    status: "todo",
  });
  expect(await json("state", "update", "--task", "T-001", "status=done")).toMatchObject({
    code: 1,
    findings: [{ pointer: "/tasks/0/status" }],
  });

  machine.write("package.json", jsonText({ scripts: { build: "tsc", test: "vitest" } }));
  const again = await json("state", "init");
  expect(again).toMatchObject({ done: true, acceptance: { commands: ["npm test"] } });
  expect(again.files.map(({ outcome }) => outcome)).toEqual(["kept", "updated", "kept", "kept", "kept"]);
  expect(await json("state", "done", "T-001")).toMatchObject({ findings: [{ pointer: "/tasks/0/acceptance" }] });
  await state("update", "--task", "T-001", "acceptance+=The form is checked");
  expect((await state("update", "--task", "T-001", "status=done")).stderr).toMatch("countersign state done");
  await state("init", "--acceptance", "test -f checked");
  expect(await json("state", "done", "T-001")).toMatchObject({ code: 1, done: false, results: [{ exitCode: 1 }] });
  expect(machine.read("task_board.json")).toContain("todo");
  machine.write("checked", "");
  expect(await json("state", "done", "T-001")).toMatchObject({ code: 0, done: true });
  expect((await state("get", "status", "--task", "T-001")).stdout).toBe("done\n");

  const before = machine.read("agent_state.json");
  const refused = await state("update", "touched_files:=null", `next_action=Use ${TOKEN}`);
  expect(refused.stderr).toMatch(/agent_state\.json.*\/touched_files: .*array.*\/next_action: .*GitHub token/s);
  expect([refused.code, refused.stderr.includes(TOKEN), machine.read("agent_state.json")]).toEqual([1, false, before]);
  expect(await json("state", "validate", "task_board.json")).toEqual({
    code: 0,
    valid: true,
    format: "workbench-board",
    findings: [],
  });
});

test("existing files keep their shape and style, and migrate only by tested steps", async () => {
  const saved = (value: unknown) => `\uFEFF${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}`;
  machine.write("task_board.json", saved([itemOf(1)]));
  machine.write("agent_state.json", jsonText({ ...AGENT_STATE, schema_version: undefined }));
  await state("update", "--task", "T-001", "status=blocked");
  expect(machine.read("task_board.json")).toBe(saved([itemOf(1, { status: "blocked" })]));
  expect((await state("get")).stderr).toMatch("countersign state migrate");
  await state("migrate");
  expect(JSON.parse(machine.read("agent_state.json"))).toEqual(AGENT_STATE);

  await state("init");
  for (const file of ["agent_state", "task_board"]) edit(`schemas/${file}.schema.json`, '"const": 1', '"const": 2');
  const steps = machine.read("tools/migrate_state.mjs");
  const files = () => ["agent_state.json", "task_board.json"].map(machine.read);
  const before = files();
  for (const [step, cause] of [
    ["({ ...board, schema_version: 2, more: 1 })", "fails example 1"],
    ["({ ...board, schema_version: 2, tasks: board.tasks.map(() => null) })", "/tasks/0"],
    [
      `import("node:fs").then((fs) => fs.writeFileSync(${JSON.stringify(join(machine.repository, "made"))}, ""))`,
      "ERR_ACCESS_DENIED",
    ],
  ]) {
    machine.write("tools/migrate_state.mjs", steps.replace("({ ...board, schema_version: 2 })", step));
    expect(await state("migrate")).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  machine.write("tools/migrate_state.mjs", steps);
  expect(await json("state", "migrate", "--dry-run")).toMatchObject({ code: 0, written: false });
  expect([files(), existsSync(join(machine.repository, "made"))]).toEqual([before, false]);
  await state("migrate");
  expect(await json("state", "get", "--board")).toMatchObject({ schema_version: 2, tasks: [{ id: "T-001" }] });

  edit("agent_state.json", '"schema_version": 2', '"schema_version": 7');
  expect(await state("migrate")).toMatchObject({ code: 1, stderr: expect.stringContaining("not known") });
});

test("MCP reads, updates and migrates a workbench with no server, but runs only committed steps", async () => {
  await state("init");
  const { say } = await mcpOverStdio(machine.repository, { HOME: machine.home });
  await say("state_update", { append: { blockers: ["No database"] } });
  expect(await say("state_update", { set: { blockers: null } })).toMatch("/blockers");
  edit("schemas/agent_state.schema.json", '"const": 1', '"const": 2');
  expect(await say("state_migrate")).toMatch("only committed steps");
  commitAll(machine, "Add the workbench");
  await say("state_migrate");
  expect(JSON.parse(await say("state_get"))).toMatchObject({ schema_version: 2, blockers: ["No database"] });
});

test("the interview is answered, resumed and checked by the command line", async () => {
  const interview = (...args: string[]) => json("interview", ...args);
  expect(await interview("init", "--sequence", "1")).toMatchObject({ next: "repository" });
  const record =
    '{\n      "recorded_at": "2026-W41-6 10:00",\n      "source": "explicit-answer",\n      "value": {\n        "cpu_budget": 4.0,\n        "max_parallel": 2,\n        "memory_budget_mb": 4096\n      }\n    }';
  const rest = `"resources": ${record}\n  },\n  "notes": "Zo\\u00e9",\n  "schema_version": 1\n}\n`;
  machine.write(".devctl/interview.json", `{\n  "answers": {\n    ${rest}`);
  expect(await interview("answer", "repository", "example/shop")).toMatchObject({ next: "worker_runner" });
  expect(machine.read(".devctl/interview.json").endsWith(rest)).toBe(true);

  const files = () => [".devctl/interview.json", ".devctl/project.json"].map(machine.read);
  const before = files();
  expect(await interview("answer", "execution", "cloud")).toMatchObject({ code: 1 });
  expect(await interview("answer", "checks", JSON.stringify({ test: ["deploy", TOKEN] }))).toMatchObject({ code: 1 });
  expect(await interview("check")).toMatchObject({
    code: 1,
    next_step: "interview",
    blockers: expect.arrayContaining(["Complete the project interview"]),
  });
  expect(files()).toEqual(before);

  const answers = {
    worker_runner: "codex",
    worker_model: "4",
    reviewer_runner: "claude",
    reviewer_model: "large",
    test_resources: "[]",
    checks: '{"test": ["npm", "test"]}',
    release_target: "none",
  };
  await Promise.all(Object.entries(answers).map((pair) => interview("answer", ...pair)));
  expect(await interview("answer", "execution", "native")).toMatchObject({ next: "allow_native" });
  expect(await interview("answer", "allow_native", "true")).toMatchObject({ complete: true });
  expect(await interview("check")).toMatchObject({ code: 0, configuration_ready: true, autonomy_ready: false });
  edit(".devctl/project.json", "example/shop", "example/other");
  expect(await interview("status")).toMatchObject({ complete: false, next: "repository" });
});
