import { createHash } from "node:crypto";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import { commitAll } from "../../support/harness";
import { planCall } from "../../support/machine";
import { factsIn, mcpOverStdio } from "../../support/mcp";
import { connectSharing, submitFrom } from "../../support/plan-files";
import type { Team } from "../../support/team";

const TOKEN = `ghp_${createHash("sha256").update("token").digest("base64url").replace(/[-_]/g, "").slice(0, 36)}`;
/** It hardly compresses, so it takes several answers. */
const DENSE = Array.from({ length: 4_000 }, (_, at) => `${createHash("sha256").update(`${at}`).digest("hex")}\n`).join(
  "",
);

function readerOf({ owner: { api } }: Team) {
  const open = (id: string, path: string, number = 1) => api.plan.file.query({ id, number, path });
  const textOf = async (id: string, path: string, number = 1) =>
    (await open(id, path, number)).lines?.map(([text]) => `${text}\n`).join("");
  return { open, textOf };
}

test("a plan's machine serves only the ordinary files that the plan names, as its commit has them", async ({
  team,
  desk,
  machine,
}) => {
  const files = {
    ".gitignore": "dist/\n",
    "src/limits.ts": `export const limit = 1;\nconst token = "${TOKEN}";\n`,
    "src/unnamed.ts": "unnamed\n",
    "src/index.ts": "top\n",
    "web/index.ts": "web\n",
    "web/lib/format.ts": "format\n",
    "web/README.md": "# Web\n",
    ".env": "A=1\n",
    "dist/forced.js": "built\n",
    "logo.png": "\0PNG",
    "data/large.json": "1".repeat(600_000),
    "data/dense.txt": DENSE,
  };
  for (const [path, content] of Object.entries(files)) machine.write(path, content);
  symlinkSync("src/unnamed.ts", join(machine.repository, "alias.ts"));
  machine.git("add", "--force", "dist");
  machine.addRepository(join(machine.repository, "vendor"));
  commitAll(machine, "Add the code");
  const commit = machine.git("rev-parse", "HEAD").trim();
  machine.write("notes.md", "untracked\n");
  await connectSharing(machine, team);
  const { open, textOf } = readerOf(team);

  const expected = {
    "src/limits.ts": "file",
    "format.ts": "file",
    "web/": "folder",
    "index.ts": "ambiguous",
    "src/new.ts": "new",
    "notes.md": "new",
    ".env": "credential",
    "prod.tfvars.json": "credential",
    ".docker/config.json": "credential",
    "dist/forced.js": "ignored",
    "alias.ts": "link",
    "vendor/README.md": "link",
    "logo.png": "binary",
    "data/large.json": "oversized",
    "data/dense.txt": "file",
  };
  const plan = `# Limits\n\n${Object.keys(expected)
    .map((path) => `- Edit \`${path}\`.\n`)
    .join("")}`;
  const { id, taskId, digest } = await submitFrom(machine, plan);
  for (const [path, state] of Object.entries(expected))
    expect([path, (await open(id, path)).state]).toEqual([path, state]);
  expect(await textOf(id, "data/dense.txt")).toBe(DENSE);
  expect(await textOf(id, "web/lib/format.ts")).toBe("format\n");
  for (const path of ["src/unnamed.ts", "web/index.ts", "../home/.gitconfig", ".git/config"])
    expect(await open(id, path)).toEqual({ state: "unnamed", path, lines: [] });

  // The same text after a further commit is still the same version, with its approval and its commit.
  await desk.decide({ id, digest }, "approved");
  machine.write("src/limits.ts", "changed\n");
  machine.git("commit", "-am", "Change it");
  const again = await machine.cli(["plan", "submit", "-", "--json", "--task", taskId], { input: plan });
  expect(JSON.parse(again.stdout)).toMatchObject({ id, digest, state: "approved" });
  expect((await desk.get(id)).versions).toMatchObject([{ base: { commit } }]);
  expect(await textOf(id, "src/limits.ts")).toBe('export const limit = 1;\nconst token = "[REDACTED]";\n');

  // From a sub-folder, and with a path that only a reviewer's edit names.
  const below = await submitFrom(machine, `# Below\n\nEdit README.md and ${machine.repository}/src/index.ts.`, {
    cwd: join(machine.repository, "web"),
  });
  await team.owner.api.review.edit.mutate({ ...below, markdown: "# Below\n\nEdit README.md and src/unnamed.ts." });
  expect([await textOf(below.id, "README.md", 2), await textOf(below.id, "src/index.ts")]).toEqual([
    "# Web\n",
    "top\n",
  ]);
  expect((await team.owner.api.plan.paths.query({ id: below.id, number: 2 })).paths).toEqual([
    { written: "README.md", path: "web/README.md", state: "file" },
    { written: "src/unnamed.ts", path: "src/unnamed.ts", state: "unnamed" },
  ]);
});

test("the hook and the MCP server record their plans too, and a checkout that cannot answer says why", async ({
  team,
  desk,
  machine,
}) => {
  await connectSharing(machine, team);
  const { open, textOf } = readerOf(team);
  machine.session().fire("PermissionRequest", planCall("# By hook\n\nEdit README.md."));
  const { id, target, versions } = await desk.waiting("By hook");
  const { say } = await mcpOverStdio(machine.repository, machine.env);
  const byMcp = factsIn(await say("submit_plan", { markdown: "# By MCP\n\nEdit README.md.", waitSeconds: 0 }));
  expect([await textOf(id, "README.md"), await textOf(byMcp.id, "README.md")]).toEqual(["# Shop\n", "# Shop\n"]);

  const reasonFor = async (id: string) => (await open(id, "README.md")).reason;
  const submit = (more: object) =>
    team.agent.api.plan.submit.mutate({
      markdown: "# Elsewhere\n\nEdit README.md.",
      target,
      sessionId: crypto.randomUUID(),
      ...more,
    });
  expect(await reasonFor((await submit({})).id)).toMatch(/No connected checkout/);
  const madeUp = await submit({ base: { ...versions[0].base, record: "0".repeat(64) } });
  expect(await reasonFor(madeUp.id)).toMatch(/no record of submitting/);

  await machine.connect(team.agent, "--private");
  await eventually(async () => expect(await reasonFor(id)).toMatch(/private/));
  await machine.cli(["disconnect"]);
  await eventually(async () => expect(await reasonFor(id)).toMatch(/offline|not connected/));
  expect((await team.owner.api.plan.paths.query({ id, number: 1 })).state).toBe("unavailable");
});
