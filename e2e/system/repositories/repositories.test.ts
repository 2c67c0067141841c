import { spawnSync } from "node:child_process";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { clonesOn } from "../../support/clones";
import { eventually } from "../../support/eventually";

const BASE = ["--base", "main"];

test("a plan or an exemption counts in every clone of its repository, and in no other", async ({
  machine,
  team,
  desk,
}) => {
  const { own, unrelated, clone } = clonesOn(machine, team);
  const other = unrelated("other/the team's shop");
  own.git("switch", "-c", "fix");
  const review = await own.approvePlan();
  own.commit();
  const copy = clone("copy");
  expect(await other.check()).toMatchObject({ code: 1, approved: [], elsewhere: [] });
  expect(await copy.check(...BASE)).toMatchObject({ code: 0, approved: [{ id: review.id }] });
  expect(await other.json(["task", "outcome", review.taskId])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("another repository"),
  });

  const asked = await other.check("--request-exemption", "By hand.");
  expect([asked.pending.length, (await own.check()).pending]).toEqual([1, []]);
  await copy.approvePlan();
  expect((await desk.list()).map(({ target }) => target.repository).sort()).toEqual([
    "the team's shop",
    "the team's shop",
    "the team's shop (2)",
  ]);
  const call = team.agent.api.check.run.mutate({
    branch: "fix",
    base: "main",
    commit: "a".repeat(40),
    files: [],
    accounts: [],
  });
  await expect(call).rejects.toThrow("does not say which");
});

test("a shallow clone is known by its remote, and a fork is apart until an owner joins it", async ({
  machine,
  team,
}) => {
  const { own, clone } = clonesOn(machine, team);
  const { projectId, owner } = team;
  for (const _ of [1, 2, 3]) own.commit();
  own.git("switch", "-c", "fix");
  const review = await own.approvePlan();
  own.commit();
  const ci = clone("ci", { depth: 2, remote: "https://token:secret@example.com/Acme/shop" });
  expect(await clone("local", { depth: 2 }).check(...BASE)).toMatchObject({ code: 0 });
  expect(await ci.check(...BASE)).toMatchObject({ code: 1, elsewhere: [{ remote: null }] });

  own.git("remote", "add", "origin", "git@example.com:acme/shop.git");
  await own.check();
  expect(await ci.check(...BASE)).toMatchObject({ code: 0, approved: [{ id: review.id }] });
  expect(await clone("stranger", { depth: 2, remote: "https://example.com/acme/blog" }).check(...BASE)).toMatchObject({
    code: 1,
  });

  const fork = clone("fork", { remote: "git@example.com:someone/shop.git" });
  expect(await fork.check(...BASE)).toMatchObject({ code: 1, elsewhere: [{ remote: "example.com/acme/shop" }] });
  const [{ id: intoId }, , { id }, ...more] = await owner.api.repository.list.query({ projectId });
  expect(more).toEqual([]);
  await owner.api.repository.join.mutate({ projectId, id, intoId });
  expect(await fork.check(...BASE)).toMatchObject({ code: 0 });
  await owner.api.repository.separate.mutate({ projectId, id });
  expect(await fork.check(...BASE)).toMatchObject({ code: 1 });
});

test("an approval with no identity counts where its checkout was, or else under its repository's name", async ({
  machine,
  team,
  desk,
}) => {
  const { own, unrelated } = clonesOn(machine, team);
  const [blog, namesake] = [unrelated("blog"), unrelated("other/the team's shop")];
  own.git("switch", "-c", "fix");
  await machine.connect(team.agent);
  const { machine: name } = await eventually(async () => {
    const [checkout] = await team.owner.api.checkout.list.query({ projectId: team.projectId });
    expect(checkout.worktrees).toHaveLength(1);
    return checkout;
  });
  async function approveFor(repository: string, worktree: string) {
    const target = { machine: name, repository, worktree, branch: "fix" };
    await desk.decide(await team.agent.api.plan.submit.mutate({ markdown: "# Test", target }), "approved");
    return (await Promise.all([own, blog, namesake].map(({ check }) => check()))).map(({ code }) => code);
  }
  expect(await approveFor("the team's shop", machine.repository)).toEqual([0, 1, 1]);
  expect(await approveFor("blog", "/gone/blog")).toEqual([0, 0, 1]);
});

test("a name alone does not carry an approval to a namesake", async ({ machine, team, desk }) => {
  const { unrelated } = clonesOn(machine, team);
  const [first, second] = [unrelated("a/blog"), unrelated("b/blog")];
  async function approveFor(host: string, worktree: string, branch: string) {
    const target = { machine: host, repository: "blog", worktree, branch };
    await desk.decide(await team.agent.api.plan.submit.mutate({ markdown: "# Test", target }), "approved");
  }
  await approveFor(hostname(), first.cwd, "fix");
  expect([(await second.check()).code, (await first.check()).code]).toEqual([1, 0]);

  await approveFor("laptop", "/work/blog", "tax");
  expect([(await first.check("--branch", "tax")).code, (await second.check("--branch", "tax")).code]).toEqual([1, 1]);
  const unplaced = { branch: "tax", base: "main", commit: "a".repeat(40), files: [], accounts: [] };
  await expect(team.agent.api.check.run.mutate(unplaced)).rejects.toThrow("does not say which");
});

test.skipIf(spawnSync("ssh", ["-V"]).error)("an SSH alias counts as the host behind it", async ({ machine, team }) => {
  const { own, clone } = clonesOn(machine, team);
  const hosts = { work: "git.example.com", "git.example.com": "gateway.example.com", home: "other.example.com" };
  const config = Object.entries(hosts).map(([alias, host]) => `Host ${alias}\n  HostName ${host}\n`);
  machine.write(join(machine.home, ".ssh/config"), config.join(""));
  own.git("remote", "add", "origin", "git@work:acme/shop.git");
  own.git("switch", "-c", "fix");
  await own.approvePlan();
  const remotes = ["https://git.example.com/acme/shop", "git@git.example.com:acme/shop", "ssh://home/acme/shop"];
  const checks = remotes.map((remote, index) => clone(`clone-${index}`, { remote }).check(...BASE));
  expect((await Promise.all(checks)).map(({ code }) => code)).toEqual([0, 0, 1]);
});

test("an approval follows its branch to a new name, and leaves the old one", async ({ machine, team }) => {
  const { own } = clonesOn(machine, team);
  own.git("switch", "-c", "fix");
  const { taskId } = await own.approvePlan();
  own.git("branch", "--move", "fix-cart");
  expect(await own.json(["task", "sync"])).toMatchObject({ reports: [{ id: taskId, commit: expect.any(String) }] });
  expect(await team.owner.api.task.get.query({ id: taskId })).toMatchObject({
    archival: null,
    target: { branch: "fix-cart" },
  });
  expect([(await own.check()).code, (await own.check("--branch", "fix")).code]).toEqual([0, 1]);

  own.git("switch", "main");
  await own.approvePlan();
  own.git("switch", "-c", "tax");
  await own.check();
  own.git("branch", "--move", "vat");
  expect([(await own.check()).code, (await own.check("--branch", "tax")).code]).toEqual([0, 1]);
});
