import fc from "fast-check";
import { expect, test } from "vitest";
import { REVIEW_STATES } from "@/lib/reviews/review";
import { isPlanPath } from "./plan-paths";
import { liftsWriteGate, passesWriteGate } from "./tool-call";
import { holdOn, type WriteGateState } from "./write-gate";

const seeded = { seed: 1, numRuns: 300 };
const surroundings = {
  isMemoryFile: () => false,
  staysHeldAt: () => true,
  staysHeldInNew: () => true,
  definitionsOf: () => [],
  isPlanFile: isPlanPath,
  isOwnScript: (path: string) => path === "/opt/bin/countersign.js",
};
const bash = (command: string) => ({ tool_name: "Bash", tool_input: { command } });
const passes = (command: string) => passesWriteGate(bash(command), surroundings);

const READING = [
  "ls -la src/*.ts",
  'cat "$HOME/a b.txt" | head -n 20 2>/dev/null',
  "cd src && grep -rn 'rm -rf' . || true",
  "git -C ../other --no-pager log --oneline -5 -- src/*.ts",
  "git diff HEAD~1 --stat 2>&1 | tail -3",
  "git branch -a; git tag --list 'v*'; git stash list",
  "rg -n --type ts 'a|b' | sort -u | uniq -c",
  "find . -name '*.md' -not -path './node_modules/*'",
  "sed -n '10,20p;/^class/,+5p' a.ts",
  "wc -l $(git ls-files)",
  "(LC_ALL=C sort < a.txt) >/dev/null",
  "test -f a && [ -d b ] && printf '%s\\n' yes",
  "countersign plan submit - --wait <<'EOF'\n# Plan\n$(rm -rf x)\nEOF",
  "node /opt/bin/countersign.js gate status",
  "echo done >> .ai/vcm/handoffs/review.md",
  "grep -r 'countersign gate pause' docs",
];

const WRITING = [
  "rm a",
  "npm test",
  "./ls",
  "$PROGRAM",
  "bash -c ls",
  "echo a > b",
  "echo a >& b",
  "echo a > $FILE",
  "cat <> a",
  "ls | tee a",
  "ls | xargs rm",
  "echo $(touch a)",
  'echo "`touch a`"',
  "cat <(touch a)",
  "cat <<EOF\n$(touch a)\nEOF",
  "echo {a,$(touch b)}",
  "echo $((a=1))",
  "PATH=. ls",
  "PATH=.; ls",
  "ls() { rm a; }; ls",
  "git commit -m x",
  "git -c core.pager=sh log",
  "git diff --out=a",
  "git grep -Osh a",
  "git branch new",
  "git branch -D --list old",
  "git config user.name x",
  "git stash",
  "git log $OPTIONS",
  "sed -i s/a/b/ c",
  "sed -n 'w out' a",
  "sed -n 1p a -i",
  "sort -uo a a",
  "sort *",
  "uniq a b",
  "find . -delete",
  "find . -de\\lete",
  "find . -exec rm {} +",
  "rg --pre sh a",
  "printf -v PATH .",
  "cd src && echo a > plan.md",
  "ls 'unclosed",
  "countersign gate pause --reason x --for 1h",
  "countersign gate $VERB",
  "countersign disconnect",
  "countersign connect http://localhost:1",
  "countersign task assure",
  "countersign state migrate",
  "countersign state done T-001",
  "countersign state init",
  "countersign interview answer allow_native true",
  "node /tmp/countersign.js plan wait x",
];

test("shell lines that only read pass, and all others are held", () => {
  expect(READING.filter((line) => !passes(line))).toEqual([]);
  expect(WRITING.filter(passes)).toEqual([]);
});

test("no way of joining commands hides one that writes", () => {
  const joins = [
    (a, b) => `${a} && ${b}`,
    (a, b) => `${b}\n${a}`,
    (a, b) => `${a} | (${b}\n)`,
    (a, b) => `${a} & echo "$(${b}\n)"`,
  ];
  const oneLine = READING.filter((line) => !line.includes("\n"));
  fc.assert(
    fc.property(
      fc.constantFrom(...oneLine),
      fc.constantFrom(...WRITING),
      fc.constantFrom(...joins),
      (reading, writing, join) => {
        expect(passes(join(reading, writing))).toBe(false);
      },
    ),
    seeded,
  );
});

test("any text gets an answer, however deep it nests", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(..."ls $(){}[]<>|&;'\"`\\\n#*=") }),
      (line) => passes(`rm a; ${line}`) === false,
    ),
    seeded,
  );
  expect(passes(`echo ${"$(".repeat(50_000)}`)).toBe(false);
  expect([32, 33].map((count) => passes(`echo ${"`ls` ".repeat(count)}`))).toEqual([true, false]);
  expect(passes(`cat ${"<<a ".repeat(30_000)}`)).toBe(false);
  expect(passes(`cat > PLAN.md <<'EOF'\n${"Edit `a.ts`.\n".repeat(5_000)}EOF`)).toBe(true);
});

test("tools that are not known to read are held", () => {
  const tools = [
    "Read",
    "mcp__countersign__ask",
    "mcp__other__write",
    "mcp__countersign__state_migrate",
    "PowerShell",
    "Monitor",
    "ReadAndWrite",
    "Write",
  ];
  expect(tools.filter((tool_name) => passesWriteGate({ tool_name }, surroundings))).toEqual([
    "Read",
    "mcp__countersign__ask",
  ]);
});

test("plan files are Markdown in their own places", () => {
  const plans = ["PLAN.md", "docs/plans/cart.md", ".ai/vcm/handoffs/messages/coder.md"];
  const others = [
    "src/plan.md",
    "plans/run.sh",
    "plans/CLAUDE.md",
    ".claude/agents/plan.md",
    ".ai/vcm/handoffs/../../../a.md",
  ];
  expect([...plans, ...others].filter(isPlanPath)).toEqual(plans);
});

test("lifting the gate is told from reading about it", () => {
  const lines = ["make && countersign disconnect", "grep 'countersign disconnect' README.md", "make"];
  expect(lines.map((line) => liftsWriteGate(bash(line), surroundings))).toEqual([true, false, false]);
});

test("the session's own plan decides, then the worktree's latest, then requirePlan", () => {
  const maybeState = fc.option(fc.constantFrom(...REVIEW_STATES));
  fc.assert(
    fc.property(
      maybeState,
      maybeState,
      fc.boolean(),
      fc.boolean(),
      fc.boolean(),
      (own, latest, gated, requirePlan, needsTeam) => {
        const plans: WriteGateState["plans"] = [
          { id: "other", state: "approved", needsTeam, sessionKey: null, worktreeKey: "elsewhere" },
        ];
        if (latest) plans.push({ id: "latest", state: latest, needsTeam, sessionKey: "theirs", worktreeKey: "here" });
        if (own) plans.push({ id: "own", state: own, needsTeam, sessionKey: "mine", worktreeKey: "here" });
        const hold = holdOn(
          { userId: "u", gated, requirePlan, permissionPrompts: false, plans },
          { sessionKey: "mine", worktreeKeys: ["here"], branch: "main", renames: [], now: 0 },
        );
        const deciding = own ?? latest;
        expect(hold !== null).toBe(gated && (deciding ? needsTeam && deciding !== "approved" : requirePlan));
      },
    ),
    seeded,
  );
});

test("a machine whose earlier names are not known yet is held by any plan that may be its own", () => {
  const holds = (state: "pending" | "approved", mayHaveOtherNames: boolean) =>
    holdOn(
      {
        userId: "u",
        gated: true,
        requirePlan: false,
        permissionPrompts: false,
        plans: [{ id: "plan", state, needsTeam: true, sessionKey: null, worktreeKey: "under the old name" }],
      },
      { worktreeKeys: ["here"], mayHaveOtherNames, branch: "main", renames: [], now: 0 },
    ) !== null;
  expect([holds("pending", true), holds("pending", false), holds("approved", true)]).toEqual([true, false, false]);
});
