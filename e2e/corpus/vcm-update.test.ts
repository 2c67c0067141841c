import { lstatSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../support/agent-fixtures";
import { changesOn } from "../support/changes";
import { eventually } from "../support/eventually";
import { commitAll, installVcm, studioOf } from "../support/harness";
import { unpack, vcmPack } from "../support/packs";

const crlf = (text: string) => text.replaceAll("\n", "\r\n");

test("VCM 0.5.0 is updated to 0.6.0 through a linked CLAUDE.md, in a checkout with CRLF", async ({ team, machine }) => {
  const [old, release] = [vcmPack("0.5.0"), vcmPack("0.6.0")];
  const saved = { content: crlf(old["CLAUDE.md"].content) };
  const ignored = { content: crlf(old[".gitignore"].content) };
  unpack(
    { ...old, "AGENTS.md": saved, "CLAUDE.md": { symlink: "AGENTS.md" }, ".gitignore": ignored },
    machine.repository,
  );
  commitAll(machine, "Install VCM");
  await machine.connect({ env: { ...team.agent.env, PATH: installVcm(machine, "0.6.0", release) } });
  const { id: worktreeId } = await eventually(() => studioOf(team).scanOf(machine.repository));
  const { api } = team.owner;
  const proposed = await api.fixedHarness.update.mutate({ worktreeId });
  expect(proposed.outcome).toBe("proposed");
  await changesOn(machine, team).approveAndApply(await api.review.get.query({ id: proposed.reviewId }));

  expect(machine.git("show", "--name-only", "--format=").trim().split("\n")).toEqual([
    ".ai/vcm-harness-manifest.json",
    ".claude/agents/project-manager.md",
    ".claude/skills/vcm-final-acceptance/SKILL.md",
    ".claude/skills/vcm-gate-review/SKILL.md",
    "AGENTS.md",
  ]);
  expect(machine.read("AGENTS.md")).toBe(crlf(release["CLAUDE.md"].content));
  expect(lstatSync(join(machine.repository, "CLAUDE.md")).isSymbolicLink()).toBe(true);
  expect(await api.fixedHarness.update.mutate({ worktreeId })).toEqual({ outcome: "current" });
});
