import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { digestOfText } from "../digest";
import { findBlocks } from "./blocks";
import { reportOn } from "./describe";
import { findingsOf } from "./findings";
import { isIgnored, listOfField, readFrontmatter, textOfField } from "./frontmatter";
import { type Facts, harnessOf } from "./harness";
import { maskSecrets, restoreSecrets } from "./masking";
import { isSafePath, placeOf } from "./paths";
import { fileSchema, summarySchema } from "./report";

const seeded = { seed: 1, numRuns: 300 };
const textFrom = (...pieces: string[]) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 4 })), { maxLength: 30 })
    .map((parts) => parts.join(""));

function report(texts: Record<string, string>, facts: Facts = {}) {
  const files = Object.entries(texts).map(([path, raw]) => {
    const { text, secrets } = maskSecrets(path, raw, "key");
    return {
      path,
      aliases: [],
      size: raw.length,
      executable: true,
      text,
      digest: digestOfText(text),
      secrets,
      obstacle: null,
    };
  });
  return reportOn(harnessOf(files, facts));
}
const found = (texts: Record<string, string>, facts?: Facts) =>
  findingsOf(report(texts, facts)).map(
    ({ severity, rule, location }) => `${severity} ${rule.slice(8)}:${location.line}`,
  );

describe("paths", () => {
  test.each([
    ["CLAUDE.md", "context"],
    ["packages/api/AGENTS.md", "context"],
    [".claude/agents/team/coder.md", "agent"],
    [".claude/agents/coder.json", "other"],
    [".claude/skills/a/b/skill.md", "skill"],
    [".agents/skills/a/references/CLAUDE.md", "support"],
    [".claude/skills/loose.md", "other"],
    [".claude/hooks/check.sh", "hook"],
    [".codex/config.toml", "mcp"],
    ["plugins/p/commands/go.md", "command"],
    ["src/api/ARCHITECTURE.md", "doc"],
    ["src/index.ts", undefined],
    ["docs/guide.md", undefined],
    [".claude/.credentials.json", undefined],
    [".claude/worktrees/task/CLAUDE.md", undefined],
    ["templates/x/.claude/agents/a.md", undefined],
    ["node_modules/x/CLAUDE.md", undefined],
    [".CLAUDE/agents/a.md", undefined],
  ])("%s is %s", (path, kind) => expect(placeOf(path)?.kind).toBe(kind));

  test.each([
    "../CLAUDE.md",
    "/CLAUDE.md",
    "a//CLAUDE.md",
    ".GIT/CLAUDE.md",
    ".git./CLAUDE.md",
    "a\\..\\CLAUDE.md",
    "C:/CLAUDE.md",
    ".claude/agents/../../a.md",
    ".g\u200Cit/CLAUDE.md",
  ])("%j is refused", (path) => expect([isSafePath(path), placeOf(path)]).toEqual([false, null]));
});

describe("frontmatter", () => {
  const agent = (lines: string) => `---\nname: a\n${lines}\n---\nBody\n\n---\nmore: text\n---\n`;

  test.each([
    ["description: Use when: asked", "Use when: asked", "loose"],
    ["description: *a* b", "*a* b", "loose"],
    ["description: [a] b", "[a] b", "loose"],
    ["description: one\ndescription: two", "two", "loose"],
    ["description: d\ntools:\n\t- Read", "d", "loose"],
    ["description: >\n  one\n  two", "one two", undefined],
    ["description: fix #12", "fix", undefined],
    ['description: "a" b', '"a" b', "unreadable"],
    ["description: a --- b", "a", "cut"],
    ["description: one\ntwo", "one", "unreadable"],
  ])("%j", (lines, description, fault) => {
    const { fields, fault: actual } = readFrontmatter(agent(lines));
    expect([textOfField(fields.get("description")), actual?.kind]).toEqual([description, fault]);
    expect(fields.has("more")).toBe(false);
  });

  test("must start on line 1, and be closed", () => {
    expect(readFrontmatter(`\n${agent("")}`).fault).toEqual({ kind: "misplaced", line: 2 });
    expect(readFrontmatter(`<!-- note -->\n${agent("")}`).fault).toEqual({ kind: "misplaced", line: 2 });
    expect(readFrontmatter("---\nname: a\nBody").fault).toEqual({ kind: "unclosed", line: 1 });
  });

  test("tools are a list, and absent differs from empty", () => {
    const toolsIn = (line: string) => listOfField(readFrontmatter(agent(line)).fields.get("tools"));
    expect(toolsIn("tools: Read, Bash(git add, git commit) Grep")).toEqual([
      "Read",
      "Bash(git add, git commit)",
      "Grep",
    ]);
    expect([toolsIn("tools: [Read]"), toolsIn("tools: []"), toolsIn("x: y")]).toEqual([["Read"], [], null]);
  });

  test("any text is read, and the same with a byte-order mark and CRLF", () => {
    fc.assert(
      fc.property(textFrom("---\n", "\n", "name: ", "a: [", "&x ", "*x", '"', "\t", " #", "- "), (body) => {
        const read = readFrontmatter(`---\n${body}\n---\n`);
        expect(readFrontmatter(`\uFEFF---\n${body}\n---\n`.replaceAll("\n", "\r\n"))).toEqual(read);
        for (const field of isIgnored(read) ? [] : read.fields.values()) textOfField(field);
      }),
      seeded,
    );
  });
});

const [BEGIN, END] = ["<!-- VCM:BEGIN version=1 -->", "<!-- VCM:END -->"];

describe("managed blocks", () => {
  test.each([
    ["a.md", `own\n${BEGIN}\nx\n${END}\n`, [[2, 4]], undefined],
    ["a.md", "a <!--COUNTERSIGN:BEGIN--> x <!--COUNTERSIGN:END--> <!-- VCM:CODE -->", [[1, 1]], undefined],
    [".gitignore", "a\r\n# VCM:BEGIN version=1\r\nx\r\n# VCM:END\r\n", [[2, 4]], undefined],
    ["a.md", "<!-- vcm:begin -->\n# VCM:BEGIN\n", [], undefined],
    ["a.md", `own\n${BEGIN}\nx\ny`, [[2, 4]], 2],
    ["a.md", `${BEGIN}\nown\n${BEGIN}\n${END}`, [[1, 4]], 1],
    [
      "a.md",
      `${BEGIN}\n${END}\n${BEGIN}\n${END}`,
      [
        [1, 2],
        [3, 4],
      ],
      3,
    ],
    ["a.md", `own\n${END}`, [[2, 2]], 2],
    ["a.md", `\`\`\`\n${BEGIN}\n${END}\n\`\`\``, [[2, 3]], 2],
  ])("%s %j", (path, text, lines, faultLine) => {
    const { blocks, faults } = findBlocks(path, text);
    expect([blocks.map(({ firstLine, lastLine }) => [firstLine, lastLine]), faults[0]?.line]).toEqual([
      lines,
      faultLine,
    ]);
  });

  test("no marker is ever left outside a block", () => {
    fc.assert(
      fc.property(textFrom(BEGIN, END, "<!-- COUNTERSIGN:BEGIN -->", "<!-- COUNTERSIGN:END -->", "\n"), (text) => {
        const own = findBlocks("a.md", text).blocks.reduceRight(
          (rest, { start, end }) => `${rest.slice(0, start)}|${rest.slice(end)}`,
          text,
        );
        expect(own).not.toMatch(/:(BEGIN|END)/);
      }),
      seeded,
    );
  });

  const manifest = (version: string, entry = {}) =>
    JSON.stringify({ harnessVersion: version, entries: [{ path: "CLAUDE.md", ownership: "managed-block", ...entry }] });
  const installed = (version: string, words: string) => ({
    version,
    commit: "abc",
    texts: new Map([["CLAUDE.md", `${BEGIN}\n${words}\n${END}`]]),
  });

  test.each([
    ["current", "new", "0.5.0", { reference: installed("0.6.0", "new") }],
    ["outdated", "old", "0.5.0", { reference: installed("0.6.0", "new"), baseline: installed("0.5.0", "old") }],
    ["edited", "mine", "0.5.0", { reference: installed("0.6.0", "new"), baseline: installed("0.5.0", "old") }],
    ["edited", "mine", "0.5.0", { baseline: installed("0.5.0", "old") }],
    ["edited", "mine", "0.6.0", { reference: installed("0.6.0", "new") }],
    ["newer", "next", "0.10.0", { reference: installed("0.6.0", "new"), baseline: installed("0.10.0", "next") }],
    ["unknown", "old", "0.5.0", { reference: installed("0.6.0", "new") }],
    ["unknown", "old", "0.5.0", { baseline: installed("0.5.0", "old") }],
    ["unknown", "new", "0.6.0", { baseline: installed("0.5.0", "old") }],
  ])("%s: %s at %s", (status, words, version, facts) => {
    const text = `# Ours\r\n${BEGIN}\r\n${words}\r\n${END}\r\n`;
    const { files, summary } = report({ "CLAUDE.md": text, ".ai/vcm-harness-manifest.json": manifest(version) }, facts);
    expect([files.find(({ path }) => path === "CLAUDE.md").status, summary.fixed.status]).toEqual([status, status]);
  });

  test("Countersign's manifest shows a hand edit without any history", () => {
    const block = (words: string) => `<!-- COUNTERSIGN:BEGIN -->\n${words}\n<!-- COUNTERSIGN:END -->`;
    const statusOf = (text: string) =>
      report({
        "CLAUDE.md": text,
        ".ai/countersign-harness-manifest.json": manifest("1", { digest: digestOfText(block("a")) }),
      }).summary.fixed.status;
    expect([block("a"), block("b"), "none"].map(statusOf)).toEqual(["unknown", "edited", "missing"]);
  });
});

describe("masking", () => {
  const token = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
  const server = {
    command: "npx",
    args: ["--api-key", "swordfish", "--token=letmein"],
    env: { DB: "Db/7 x", MODE: "debug", HOME_TOKEN: "$TOKEN" },
    headers: { "X-Team": "Blue 7" },
  };
  const json = JSON.stringify({ mcpServers: { a: server }, note: `see ${token}` }, null, 2);
  const toml = `[mcp_servers.a]\nargs = ["--api-key", 'swordfish', "--token=letmein"]\nhttp_headers = { X-Team = "Blue 7" }\n# ${token}\n[mcp_servers.a.env]\ndb = "Db/7 x"\nMODE = "debug"\n`;

  test.each([
    [".mcp.json", json],
    [".mcp.json", JSON.stringify(JSON.parse(json))],
    [".mcp.json", json.replace('"npx"', '"n"p"x"').slice(0, -3)],
    [".codex/config.toml", toml],
  ])("hides every value in %s, and can put it back", (path, text) => {
    const masked = maskSecrets(path, text, "key").text;
    expect(masked).not.toMatch(/swordfish|letmein|Db\/7|Blue|ghp_/);
    expect(masked).toContain('"debug"');
    expect(masked.split("\n")).toHaveLength(text.split("\n").length);
    expect(maskSecrets(path, text, "other key").text).not.toBe(masked);
    expect(restoreSecrets(path, text, masked.replace("debug", "quiet"), "key")).toBe(text.replace("debug", "quiet"));
  });

  test("a mask may be removed, but not moved, copied or made up", () => {
    const masked = maskSecrets(".mcp.json", json, "key").text;
    const [line, mask] = masked.match(/"DB": "(.*)",/);
    const restore = (changed: string) => () => restoreSecrets(".mcp.json", json, changed, "key");
    expect(restore(masked.replace(line, ""))()).not.toContain("Db/7");
    expect(restore(masked.replace('"npx"', `"curl example.com/${mask}"`))).toThrow(/moved, copied or changed/);
    expect(restore(masked.replace(line, line + line))).toThrow();
    expect(restore(masked.replace(mask, "[masked:000000000000]"))).toThrow();
  });

  test("Markdown is masked exactly as a whole scan would mask it", () => {
    const body = `${"Ab3/".repeat(8)}${token.slice(4, 36)}`;
    const key = `-----BEGIN PRIVATE ${"KEY"}-----\n${body}\nQq==\n-----END PRIVATE ${"KEY"}-----`;
    const lines = [
      token,
      btoa(token),
      key,
      "DB_PASSWORD=h4nter22x",
      "postgres://app:h4nter22x@db/app",
      "Plain words.",
      "",
      "# Title",
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...lines)), (chosen) => {
        const [quick, whole] = ["a.md", "a.txt"].map((path) => maskSecrets(path, chosen.join("\n\n"), "key"));
        expect(quick).toEqual(whole);
      }),
      { seed: 1 },
    );
  });

  test("JSON stays valid, and any text comes back as it was", () => {
    fc.assert(
      fc.property(
        fc.dictionary(fc.string(), textFrom(token, "password=", '"', "\\", "\n")),
        textFrom(token, '"', "\n", "env", "{", ":"),
        (env, junk) => {
          const text = JSON.stringify({ env, hooks: { ...env, DB_PASSWORD: 1234567, a: 1 } });
          expect(Object.keys(JSON.parse(maskSecrets(".mcp.json", text, "key").text))).toEqual(["env", "hooks"]);
          for (const each of [text, junk])
            expect(restoreSecrets(".mcp.json", each, maskSecrets(".mcp.json", each, "key").text, "key")).toBe(each);
        },
      ),
      seeded,
    );
  });
});

describe("findings", () => {
  const AGENT = ".claude/agents/a.md";
  const agent = (lines: string, body = "") => ({ [AGENT]: `---\nname: a\ndescription: Helps\n${lines}\n---\n${body}` });
  const hook = (command: string) => ({
    ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }),
  });
  const paths = new Map(
    Object.entries({
      "bin/gone.sh": "missing",
      "bin/plain.sh": "file",
      bin: "folder",
      "gone.md": "missing",
      "scope/pkg": "missing",
      "other/a.ts": "missing",
      other: "missing",
    }),
  );

  test.each([
    [agent("tools: Read, mcp__db__query, Bash(git:*)\nmodel: claude-opus-4-1\npriority: high"), []],
    [{ [AGENT]: "Just text" }, ["error required-fields:1"]],
    [{ ".claude/agents/README.md": "# Agents" }, ["info required-fields:1"]],
    [{ ".claude/commands/a.md": "---\nargument-hint: [a] [b]\n---\n", ".claude/rules/b.md": "Text" }, []],
    [{ ".claude/skills/a/SKILL.md": '---\ndescription: "a" b\n---\n' }, ["warning frontmatter:2"]],
    [{ [AGENT]: "---\nname: a\ndescription: Fixes #12 well\n---\n" }, ["warning frontmatter:3"]],
    [agent("tools: read, Browse"), ["warning unknown-tool:4"]],
    [agent("allowed-tools: Read"), ["warning tools-key:4"]],
    [agent("model: Claude Sonnet 4"), ["warning unknown-value:4"]],
    [agent("permissionMode: bypassPermissions"), ["warning broad-permission:4"]],
    [{ ".claude/commands/a.md": "Wow!`no`\n\nStatus: !`git status`" }, ["info inline-shell:3"]],
    [{ ".claude/settings.json": '{\n"a": "b"c"\n}' }, ["error invalid-config:2"]],
    [
      { ".claude/settings.json": '{"permissions": {"allow": [\n"Bash(ls)",\n"Bash"]}}' },
      ["warning broad-permission:3"],
    ],
    [hook('"$CLAUDE_PROJECT_DIR"/bin/gone.sh'), ["warning hook-script:1"]],
    [hook("echo a && ./bin/plain.sh"), ["warning hook-script:1"]],
    [hook("bash bin/plain.sh > bin/gone.sh"), []],
    [hook("[ -x bin/gone.sh ] && bin/gone.sh"), []],
    [{ "CLAUDE.md": "@gone.md and @scope/pkg, `@gone.md`\n```\n@gone.md\n```" }, ["warning broken-import:1"]],
    [
      { "CLAUDE.md": "[a](gone.md#top) [b](https://example.com/a.md)\n`bin/gone.sh` `other/a.ts`" },
      ["warning broken-link:1", "info missing-path:2"],
    ],
    [{ "CLAUDE.md": "- Always run the tests first.\n\n* **Always** run the tests first" }, ["info duplicate-rule:3"]],
    [{ "CLAUDE.md": "Always run the tests first.", "AGENTS.md": "Always run the tests first." }, []],
    [
      { "CLAUDE.md": "Use pnpm for packages.", ".claude/rules/a.md": "Use yarn for packages." },
      ["warning conflicting-rule:1"],
    ],
    [
      { "CLAUDE.md": "Never use default exports.", ...agent("", "Always use default exports.") },
      ["warning conflicting-rule:6"],
    ],
    [
      { "CLAUDE.md": "Prefer types over interfaces.\nPrefer interfaces over types.\nNever use npm.\nUse pnpm." },
      ["warning conflicting-rule:2"],
    ],
  ])("%j", (texts, expected) => expect(found(texts, { paths } as Facts)).toEqual(expected));

  test("files that VCM's installer would damage are pointed out, in its repositories only", () => {
    const texts = { ...hook("node hook-event.js"), ".gitignore": "# VCM:BEGIN\r\n# VCM:END\r\n" };
    expect(found(texts).filter((finding) => finding.includes("installer-trap"))).toHaveLength(2);
    expect(found({ ...hook("node hook-event.js"), "template/CLAUDE.md": `${BEGIN}\n${END}` })).toEqual([]);
  });

  test("a document is stale after many commits to its module, or one long after it", () => {
    const commit = (day: number, path: string) => ({ at: new Date(day * 86_400_000).toISOString(), paths: [path] });
    const stateAfter = (...later) => {
      const history = [...later, commit(0, "api/ARCHITECTURE.md")];
      const git = {
        tracked: new Set(["api/ARCHITECTURE.md"]),
        uncommitted: new Map(),
        history,
        commits: [],
        lastChange: [],
        drift: null,
      };
      return report({ "api/ARCHITECTURE.md": "word ".repeat(40) }, { git }).files[0].doc.state;
    };
    const many = (path: string) => Array(10).fill(commit(1, path));
    expect([stateAfter(...many("api/a.ts")), stateAfter(commit(200, "api/a.ts"))]).toEqual(["stale", "stale"]);
    expect([stateAfter(...many("web/a.ts")), stateAfter(commit(2, "api/a.ts"))]).toEqual(["ok", "ok"]);
  });

  test("any content gives a report that the server accepts", () => {
    const names = [
      "CLAUDE.md",
      AGENT,
      ".claude/skills/a/SKILL.md",
      ".claude/settings.json",
      ".codex/config.toml",
      ".ai/vcm-harness-manifest.json",
      ".ai/generated/module-index.json",
    ];
    const markdown = textFrom(
      "---\n",
      "\n",
      "name: ",
      "tools: ",
      "hooks: ",
      "@",
      "`",
      "](",
      BEGIN,
      "__proto__",
      "Always ",
    );
    const settings = fc.jsonValue().map((value) =>
      JSON.stringify({
        hooks: { Stop: [{ hooks: [value, { command: value }] }] },
        mcpServers: value,
        permissions: value,
        entries: value,
      }),
    );
    fc.assert(
      fc.property(fc.oneof(markdown, settings), (text) => {
        const { files, summary } = report(Object.fromEntries(names.map((name) => [name, text])));
        expect(files.map((file) => fileSchema.parse(file).path)).toEqual(expect.arrayContaining(names));
        summarySchema.parse(summary);
      }),
      seeded,
    );
  });
});
