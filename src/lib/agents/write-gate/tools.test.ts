import { expect, test } from "vitest";
import { isPlanPath } from "./plan-paths";
import { liftsWriteGate, type PathChecks, passesWriteGate } from "./tool-call";

const checksWith = (files: Record<string, string> = {}, staysHeld = true): PathChecks => ({
  isPlanFile: isPlanPath,
  isMemoryFile: () => false,
  isOwnScript: () => false,
  staysHeldAt: () => staysHeld,
  staysHeldInNew: () => staysHeld,
  definitionsOf: (kind, name) => [files[`${kind} ${name}`] ?? []].flat(),
});
const passes = (tool_name: string, tool_input: Record<string, unknown>, checks = checksWith()) =>
  passesWriteGate({ tool_name, tool_input }, checks);
const passing = (tool: string, lines: string[]) => lines.filter((command) => passes(tool, { command }));

test("gh may read", () => {
  const reading = [
    "gh pr view 12 --comments",
    "gh pr -R a/b diff 12 | head",
    "gh issue list --json title",
    "gh run view 5 --log-failed",
    "gh search code cart",
    "gh api repos/a/b/pulls/1/comments --paginate -q '.[].body'",
    "gh api -X GET search/issues -f q=cart -H 'Accept: text/plain'",
    "gh api graphql -f query='{ viewer { login } }'",
  ];
  const writing = [
    "gh pr checkout 12",
    "gh pr merge 12",
    "gh pr -R view merge",
    "gh run download 5",
    "gh repo clone a/b",
    "gh my-alias",
    "gh api repos/a/b/issues -f title=x",
    "gh api repos/a/b/issues --field=title=x",
    "gh api -XDELETE repos/a/b",
    "gh api -iX DELETE repos/a/b",
    "gh api -X GET --method PUT repos/a/b",
    "gh api repos/a/b/issues --input body.json",
    "gh api graphql -f query='mutation { x }'",
    "gh api graphql -F query=@q.graphql",
    "gh pr view > notes.txt",
  ];
  expect(passing("Bash", [...reading, ...writing])).toEqual(reading);
});

test("PowerShell may read, and use Countersign's commands", () => {
  const reading = [
    "Get-ChildItem -Recurse src\\*.ts | Select-String 'a|b' | Select-Object -First 5 Path,Line",
    'cd "C:\\my shop"; git.exe log --oneline 2>&1',
    "countersign.cmd plan submit PLAN.md --wait",
  ];
  const writing = [
    "Set-Content a.txt x",
    "ls > a.txt",
    "ls 2>a.txt",
    "ls; rm a.txt",
    "ls\r\nrm a.txt",
    "ls & rm a.txt",
    "echo (rm a.txt)",
    'echo "$(rm a.txt)"',
    "echo 'a\u2019; rm a.txt; echo \u2018b'",
    "ls | Select-Object { rm $_ }",
    "git commit -m x",
    "git log a,--output=b",
    "git log 'a b\\' 'c --output=d'",
    "sort.exe /o a.txt",
  ];
  expect(passing("PowerShell", [...reading, ...writing])).toEqual(reading);
});

test.each(["PowerShell", "Monitor"])("%s cannot lift the write gate", (tool_name) => {
  const tool_input = { command: "countersign.cmd gate pause" };
  expect(liftsWriteGate({ tool_name, tool_input }, checksWith())).toBe(true);
});

const hook = (command: string) => `---\nhooks:\n  Stop:\n    - hooks: [{ type: command, command: ${command} }]\n---\n`;

test.each([
  ["Say hello!`touch a` $ARGUMENTS", "it's; fine", true],
  ["Status: !`git status`\n```!\ngit diff\nls\n```", "", true],
  ["!`gh pr view $ARGUMENTS`", "12", true],
  [hook("pwd"), "", true],
  ["!`ls` and !`touch a`", "", false],
  ["```!\nls\ntouch a\n```", "", false],
  ["$ARGUMENTS!`touch a`", "", false],
  ["!`echo '$ARGUMENTS'`", "'; touch a; '", false],
  ["!`git log '$1'`", "a --output=b", false],
  ["---\narguments: [from, to]\n---\n!`git log '$to'`", "a --output=b", false],
  ["---\nshell: powershell\n---\n!`sort /o a`", "", false],
  ["---\ncontext: fork\nagent: far\n---\n", "", false],
  [hook("make"), "", false],
])("the skill %j with %j passes: %s", (text, args, expected) => {
  const checks = checksWith({ "skill it": text, "agent far": "---\nisolation: remote\n---\n" });
  expect(passes("Skill", { skill: " /it", args }, checks)).toBe(expected);
  expect(passesWriteGate({ command_name: "it", command_args: args }, checks)).toBe(expected);
});

test("a skill with no file passes only if it is Claude Code's own", () => {
  expect(["claude-api", "verify", "other:deploy"].map((skill) => passes("Skill", { skill }))).toEqual([
    true,
    false,
    false,
  ]);
  expect(passesWriteGate({ command_name: "new", command_source: "bundled" }, checksWith())).toBe(true);
});

test("a subagent passes unless it works remotely or runs commands as it starts", () => {
  const checks = checksWith({
    "agent far": "---\nisolation: remote\n---\n",
    "agent hooked": hook("make"),
    "agent builder": "---\nskills: [notes, build]\n---\n",
    "agent reader": "---\nskills: notes, missing\n---\n",
    "skill notes": "!`ls`",
    "skill build": "!`make`",
  });
  const types = ["Explore", "reader", "far", "hooked", "builder"];
  expect(types.filter((subagent_type) => passes("Agent", { subagent_type }, checks))).toEqual(["Explore", "reader"]);
  expect(passes("Agent", { isolation: "remote" })).toBe(false);
});

test.each([
  ["EnterWorktree", {}],
  ["EnterWorktree", { path: "../other" }],
  ["ExitWorktree", { action: "keep" }],
  ["Agent", { isolation: "worktree" }],
])("%s with %j passes only where the session stays held", (tool, input) => {
  expect([true, false].map((staysHeld) => passes(tool, input, checksWith({}, staysHeld)))).toEqual([true, false]);
});

test.each([
  ["Monitor", { command: "tail -f log" }, { command: "make" }],
  ["CronCreate", {}, { durable: true }],
  ["RemoteTrigger", { action: "list" }, { action: "run" }],
  ["Artifact", { action: "list" }, {}],
  ["Projects", { method: "project_read" }, { method: "project_write" }],
  ["ExitWorktree", { action: "remove" }, { action: "remove", discard_changes: true }],
])("%s passes with %j, and not with %j", (tool, reading, writing) => {
  expect([passes(tool, reading), passes(tool, writing)]).toEqual([true, false]);
});
