import { afterEach, beforeEach, expect, test } from "vitest";
import { commitAll, installVcm, statusOn } from "../support/harness";
import { createMachine, type Machine } from "../support/machine";
import { harnessPack, type Pack, unpack, vcmPack } from "../support/packs";

let machine: Machine;
beforeEach(() => {
  machine = createMachine();
});
afterEach(() => machine.remove());

function install(pack: Pack) {
  unpack(pack, machine.repository);
  commitAll(machine, "Add the harness");
}

test.each([
  ["infrastructure-showcase", { agent: 11, skill: 4, command: 3, settings: 2 }],
  ["continuous-claude", { agent: 32, skill: 154, rule: 11, settings: 1 }],
  ["ruflo", { agent: 94, skill: 33, command: 164, context: 3 }],
  ["compound-engineering", { skill: 1, command: 1, context: 1, "plugin skill": 33 }],
  ["wshobson-agents", { context: 1, "plugin agent": 28, "plugin skill": 21, "plugin command": 19 }],
])("%s loads with the right counts, and no error", async (name, expected) => {
  install(harnessPack(name));
  const { files, findings } = await statusOn(machine);
  const counts = {};
  for (const { kind, plugin } of files.filter(({ kind }) => kind !== "support" && kind !== "other")) {
    const key = plugin ? `plugin ${kind}` : kind;
    counts[key] = (counts[key] ?? 0) + 1;
  }
  expect(counts).toEqual(expected);
  expect(
    findings.filter(({ severity, remedy, location }) => severity === "error" || !remedy || !location.path),
  ).toEqual([]);
});

test.each([
  ["0.6.0", []],
  [
    "0.5.0",
    [
      ".claude/agents/project-manager.md",
      ".claude/skills/vcm-final-acceptance/SKILL.md",
      ".claude/skills/vcm-gate-review/SKILL.md",
      "CLAUDE.md",
    ],
  ],
])("VCM %s is compared with 0.6.0", async (version, outdated) => {
  install(vcmPack(version));
  const { code, files, file, bootstrap } = await statusOn(machine, {
    PATH: installVcm(machine, "0.6.0", vcmPack("0.6.0")),
  });
  const managed = files.filter((each) => each.managed);
  expect(managed).toHaveLength(23);
  expect(managed.filter(({ status }) => status !== "current")).toMatchObject(
    outdated.map((path) => ({ path, status: "outdated" })),
  );
  expect([code, bootstrap.status]).toEqual([outdated.length > 0 ? 1 : 0, "incomplete"]);
  expect(
    files
      .flatMap(({ agent }) => agent?.role ?? [])
      .sort()
      .join(),
  ).toBe("core,core,core,core,optional,tool,tool");
  const usersOf = (path: string) => file(path).usedBy.map(({ name }) => name);
  expect(usersOf(".claude/skills/vcm-gate-review/SKILL.md")).toContain("project-manager");
  expect(usersOf(".claude/skills/vcm-harness-bootstrap/SKILL.md")).toContain("harness-engineer");
  expect(usersOf(".ai/tools/watch-job")).toContain("vcm-long-running-validation");
});

const ODD_FRONTMATTER = [
  "description: Use when: asked",
  "description: *a* b",
  "description: `a` b",
  "description: [a] b",
  "description: [a] [b]",
  "description: [a: b: c]",
  "description: {a} b",
  "description: d\ntools:\n\t- Read",
  "description: one\ndescription: two",
  "description: >\n  folded",
  "description: a: b\nnote: |\n  kept",
  "description: a: b\n  continued",
  "description: plain\n  continued",
  "description: ends with:",
  "description: - a",
  "description: 12",
  "description: [a]",
  "description:\n  a: b",
  'description: "a" b',
  'description: "a" b: c',
  'description: "a" and "b"',
  'description: "unclosed',
  "description: 'it's'",
  'description: "bad \\q escape"',
  "description: one\ntwo",
  "description: one\nUser: two: three",
  "description:tight",
  "description:",
  "description: d\nmodel: nothing\neffort: much\npermissionMode: all",
  "description: d\nkey2: a: b",
  "other: no description",
  "note: a --- b\ndescription: d",
  'description: "a --- b"',
  "description: |\n  a\n  ---\n  b",
  "description: a: b\ntools: [Read, Grep]",
  "description: true",
  "description: 2024-01-01",
  "description: @a",
  "description: !a b",
  "description: &a b",
  "description: %a",
  "description: ? a",
  "description: [a",
  "description: d\nhooks:\n  pre: a: b",
  "description: d\ntags: [a,\nb]",
  'description: "a\nb"',
];
const ODD_FILES = [
  (text: string) => `\uFEFF${text}`,
  (text: string) => text.replaceAll("\n", "\r\n"),
  (text: string) => text.replace("plain", "a: b").replaceAll("\n", "\r\n"),
  (text: string) => text.replaceAll("---", "---  "),
  (text: string) => `\n${text}`,
  (text: string) => text.replace("---\n", "---\n\n"),
  (text: string) => text.replace("\n---\n", "\n--- end\n"),
  (text: string) => `<!-- note -->\n${text}`,
  (text: string) => text.replace("\n---", ""),
  (text: string) => text.replace("\n---", "\n----"),
  (text: string) => text.replace("plain", "a --- b"),
];

test("exactly the agents that Claude Code drops are errors", async () => {
  for (const name of ["ruflo", "continuous-claude", "infrastructure-showcase"]) {
    const agents = Object.entries(harnessPack(name)).filter(([path]) => path.startsWith(".claude/agents/"));
    unpack(
      Object.fromEntries(agents.map(([path, file]) => [path.replace("agents/", `agents/${name}/`), file])),
      machine.repository,
    );
  }
  const agent = (name: string, lines: string) => `---\nname: ${name}\n${lines}\n---\nBody\n`;
  for (const [index, lines] of ODD_FRONTMATTER.entries())
    machine.write(`.claude/agents/odd-${index}.md`, agent(`odd-${index}`, lines));
  for (const [index, change] of ODD_FILES.entries())
    machine.write(`.claude/agents/saved-${index}.md`, change(agent(`saved-${index}`, "description: plain")));

  const claude = await machine.claude({ script: [{ text: "Hello." }] });
  await claude.ask("Hello");
  const loaded = claude.messages.find(({ agents }) => agents).agents;
  const { files, findings } = await statusOn(machine);
  const isError = (path: string) =>
    findings.some(({ severity, location }) => severity === "error" && location.path === path);
  const agents = files.filter(({ kind, isDocumentation }) => kind === "agent" && !isDocumentation);
  expect(agents.length).toBeGreaterThan(170);
  const misjudged = agents.filter(({ path, name }) => isError(path) === loaded.includes(name));
  expect(misjudged.map(({ path }) => [isError(path), machine.read(path).slice(0, 100)])).toEqual([]);
});
