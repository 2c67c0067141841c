import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createMachine } from "../../support/machine";
import { type Receiver, startReceiver } from "../../support/receiver";
import { runCli, startServer, type TestServer } from "../../support/server";
import {
  clientFor,
  createTeam,
  downloadReviews,
  listen,
  type Person,
  refusalOf,
  signIn,
  type Team,
} from "../../support/team";

const machine = createMachine();
let receiver: Receiver;
let server: TestServer;
let shop: Team;
let docs: Team;
let before: { reviewer: Person; ousted: Person; leaked: Team["agent"]; secrets: string[] };
let review: { id: string };
let channel: ReturnType<Receiver["inbox"]>;
let restored: { stdout: string; stderr: string };

beforeAll(async () => {
  receiver = await startReceiver();
  server = await startServer({ env: receiver.env });
  shop = await createTeam(server, { name: "Shop" });
  const { projectId, owner } = shop;
  const [reviewer, ousted] = [await shop.addMember(), await shop.addMember("Ousted", "owner")];
  docs = await createTeam(server, { name: "Docs", owner: reviewer });
  const leaked = await shop.addAgent(owner, "Leaked");
  review = await shop.agent.api.plan.submit.mutate({ markdown: "# Add a cart" });
  await owner.api.project.setPolicy.mutate({ projectId, requirePlan: true });
  await machine.connect(shop.agent);
  channel = receiver.inbox();
  await owner.api.webhook.create.mutate({
    projectId,
    name: "Channel",
    format: "generic",
    url: channel.url,
    topics: ["decided"],
  });
  const invitation = await owner.api.invitation.create.mutate({ projectId, role: "owner" });
  const reset = await server.operate("reset-password", owner.email);
  before = { reviewer, ousted, leaked, secrets: [invitation.url, reset.stdout].map((url) => url.trim().split("#")[1]) };

  const file = join(server.dataDir, "monday.backup");
  await server.operate("backup", file);
  await owner.api.member.remove.mutate({ projectId, userId: ousted.id });
  await owner.api.token.revoke.mutate(leaked);
  await server.kill("SIGTERM");
  // The second restore finds the ousted owner back in the members' table.
  await server.operate("restore", file, "--force");
  restored = await server.operate("restore", file, "--force");
  await server.start();
}, 120_000);
afterAll(async () => {
  await machine.remove();
  await server.stop();
  receiver.stop();
});

const HELD = { code: "SERVICE_UNAVAILABLE", message: expect.stringContaining("restored from a backup") };

test("a restore ends sign-ins and links, and tells the operator who can confirm", async () => {
  expect(restored.stderr).toContain(`  Shop: ${shop.owner.email}\n`);
  expect(restored.stderr).toContain(`  Docs: ${before.reviewer.email}\n`);
  expect((await refusalOf(shop.owner.api.account.me.query())).code).toBe("UNAUTHORIZED");
  for (const secret of before.secrets)
    expect((await refusalOf(clientFor(server.url).link.inspect.mutate({ secret }))).code).toBe("NOT_FOUND");
});

test("no token works, not even an owner's, and an agent is told why", async () => {
  expect(await refusalOf(before.leaked.api.review.get.query(review))).toEqual(HELD);
  expect(await refusalOf(shop.agent.api.gate.state.query())).toEqual(HELD);
  await expect(listen(server.url, shop.agent.headers)).rejects.toThrow("restored from a backup");
  const { code, stderr } = await runCli(["task", "list"], { env: shop.agent.env });
  expect([code, stderr]).toEqual([2, HELD.message]);
});

test("a connector keeps its token, and a held write gate stays held", async () => {
  expect(await machine.cli(["connect", server.url])).toMatchObject({ code: 2, stderr: HELD.message });
  expect(await machine.session().refusal("Write", { file_path: "cart.ts" })).toContain("requires an approved plan");
});

test("an owner who was removed after the backup can neither read nor confirm", async () => {
  const { api } = await signIn(server.url, before.ousted);
  expect(await refusalOf(api.review.get.query(review))).toEqual(HELD);
  expect(await refusalOf(api.project.confirmAccess.mutate({ projectId: shop.projectId }))).toEqual(HELD);
});

test("members and webhooks wait until an owner of that project has confirmed", async () => {
  const { projectId } = shop;
  const [owner, reviewer] = [await signIn(server.url, shop.owner), await signIn(server.url, before.reviewer)];
  const tab = await listen(server.url, reviewer.headers);
  onTestFinished(() => void tab.socket.close());
  const phone = receiver.device();
  await reviewer.api.push.subscribe.mutate(phone.subscription);
  await reviewer.api.project.confirmAccess.mutate({ projectId: docs.projectId });
  expect((await docs.agent.api.agent.whoami.query()).project.name).toBe("Docs");

  expect(await reviewer.api.account.me.query()).toMatchObject({
    projects: [{ name: "Docs" }],
    holds: [{ name: "Shop", mayConfirm: false }],
  });
  expect((await reviewer.api.review.list.query()).items).toEqual([]);
  expect((await reviewer.api.search.list.query({ q: "cart" })).items).toEqual([]);
  expect((await downloadReviews(server.url, shop, "md", reviewer.headers)).status).toBe(503);
  expect(await refusalOf(reviewer.api.comment.add.mutate({ reviewId: review.id, body: "Hello" }))).toEqual(HELD);
  expect(await refusalOf(reviewer.api.project.confirmAccess.mutate({ projectId }))).toEqual(HELD);

  expect((await owner.api.account.me.query()).holds).toMatchObject([
    { mayConfirm: true, formerOwnerIds: [before.ousted.id] },
  ]);
  await owner.api.comment.add.mutate({ reviewId: review.id, body: `@${reviewer.name}` });
  const { digest } = await owner.api.review.get.query(review);
  await owner.api.review.decide.mutate({ id: review.id, digest, decision: "approved" });
  await owner.api.member.remove.mutate({ projectId, userId: before.ousted.id });
  await owner.api.token.revoke.mutate(before.leaked);
  // This takes longer than a delivery would.
  expect((await server.operate("verify")).code).toBe(0);
  expect([channel.requests, phone.requests]).toEqual([[], []]);
  expect(tab.changes.filter((change) => change.projectId === projectId)).toEqual([]);

  const letIn = tab.next("account");
  await owner.api.project.confirmAccess.mutate({ projectId });
  await letIn;
  expect((await reviewer.api.review.get.query(review)).state).toBe("approved");
  expect((await shop.agent.api.review.wait.mutate({ id: review.id })).state).toBe("approved");
  expect((await refusalOf(before.leaked.api.agent.whoami.query())).code).toBe("UNAUTHORIZED");
  expect((await machine.cli(["task", "list"])).code).toBe(0);
  await expect.poll(() => channel.requests.length).toBe(1);
  await expect
    .poll(() => owner.api.checkout.list.query({ projectId }), { timeout: 20_000 })
    .toMatchObject([{ online: true }]);
  const { items } = await owner.api.audit.list.query({ projectId });
  expect(items.map(({ before }) => before)).toContainEqual(expect.stringContaining("confirmed the members and tokens"));
});
