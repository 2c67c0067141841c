import { once } from "node:events";
import { Agent, request } from "node:http";
import { hostname } from "node:os";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pairingCode } from "../../../src/lib/identity/pairing";
import { OWNER, startServer, type TestServer } from "../../support/server";
import { clientFor, cookieOf, createTeam, listen, postSignIn, refusalOf, signIn, type Team } from "../../support/team";

let server: TestServer;
let team: Team;
let review: { id: string; digest: string };

const secretOf = (link: string) => link.split("#")[1].trim();
const stranger = () => clientFor(server.url);

/** With `node:http`, since `fetch` lets nobody set the host or leave the length out. */
async function send(path: string, headers = {}, body?: string | Buffer) {
  const agent = new Agent({ keepAlive: true });
  const sent = request(server.url + path, {
    agent,
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json", ...headers },
  });
  const [response] = await once(sent.end(body), "response");
  const answer = { status: response.statusCode, text: await text(response) };
  sent.on("error", () => {});
  agent.destroy();
  return answer;
}

beforeAll(async () => {
  server = await startServer({ admin: false, args: ["--public-url", "http://countersign.example.com"] });
  const first = { secret: secretOf(server.setupLink), name: "Owner", projectName: "First", ...OWNER };
  const results = await Promise.allSettled([first, { ...first }].map((input) => stranger().link.accept.mutate(input)));
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  team = await createTeam(server);
  review = await team.agent.api.plan.submit.mutate({ markdown: "# Private plan" });
});
afterAll(() => server.stop());

describe("a stranger", () => {
  test("is sent from every page to sign-in, and gets no socket and no account", async () => {
    for (const path of ["/reviews", `/reviews/${review.id}?view=diff`, "/nowhere"]) {
      const response = await fetch(server.url + path, { redirect: "manual" });
      expect(response.headers.get("location")).toBe(`/sign-in?next=${encodeURIComponent(path)}`);
    }
    await expect(listen(server.url)).rejects.toThrow("unauthenticated");
    await expect(listen(server.url, { authorization: `Bearer cs_${"a".repeat(43)}` })).rejects.toThrow(
      "unauthenticated",
    );
    const body = JSON.stringify({ email: "new@example.com", password: "new-password", name: "New" });
    const signUp = await fetch(`${server.url}/api/auth/sign-up/email`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    expect(signUp.status).toBe(401);
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  });

  test("cannot use the first-run link again", async () => {
    expect((await refusalOf(stranger().link.inspect.mutate({ secret: secretOf(server.setupLink) }))).code).toBe(
      "NOT_FOUND",
    );
  });
});

test("another site's page can use neither the API nor a socket with a member's cookie", async () => {
  const create = (headers) => send("/api/trpc/project.create", { ...team.owner.headers, ...headers }, '{"name":"X"}');
  for (const foreign of [{ origin: "http://localhost:1" }, { "sec-fetch-site": "same-site" }]) {
    expect((await create(foreign)).status).toBe(403);
    await expect(listen(server.url, { ...team.owner.headers, ...foreign })).rejects.toThrow();
  }
  expect((await create({ origin: server.url })).status).toBe(200);
});

test("the server answers to its own host names, and to no name that another site could point at it", async () => {
  const paths = ["/api/trpc/signIn.options", "/socket.io/?EIO=4&transport=polling"];
  const statuses = (host) => Promise.all(paths.map(async (path) => (await send(path, { host })).status));
  const own = ["LOCALHOST.:1", "a.localhost", "192.168.1.20:4400", "[::1]:4400", "server:4400", "host.docker.internal"];
  for (const host of [...own, hostname(), `${hostname().split(".")[0]}.local`, "countersign.example.com:8443"])
    expect(await statuses(host), host).toEqual([200, 200]);
  for (const host of [
    "example.com",
    "localhost.example.com",
    "127.0.0.1.example.com",
    "a.countersign.example.com",
    "[",
  ])
    expect(await statuses(host), host).toEqual([403, 403]);
  expect((await send("/sign-in", { host: "example.com" })).text).toContain("--public-url");
  for (const path of ["/healthz", "/readyz"]) expect((await send(path, { host: "example.com" })).status).toBe(200);
});

test("a member of one project is told nothing of another", async () => {
  const other = await createTeam(server, { owner: team.owner });
  const outsider = await other.addMember("Outsider", "owner");
  for (const headers of [outsider.headers, other.agent.headers]) {
    const api = clientFor(server.url, headers);
    expect((await api.review.list.query()).items).toEqual([]);
    expect(await refusalOf(api.review.get.query(review))).toEqual(
      await refusalOf(api.review.get.query({ id: "none" })),
    );

    const { socket, changes } = await listen(server.url, headers);
    await team.agent.api.comment.add.mutate({ reviewId: review.id, body: "Not for them" });
    await other.owner.api.token.create.mutate({ projectId: other.projectId, name: "Marker" });
    await expect.poll(() => changes.map((change) => change.projectId)).toEqual([other.projectId]);
    socket.close();
  }
});

test("an agent raises a task's risk, and only a person lowers it", async () => {
  const { id } = await team.owner.api.task.create.mutate({ projectId: team.projectId, title: "Pay", risk: "medium" });
  const setRisk = ({ api }, risk) => api.task.edit.mutate({ id, risk });
  expect((await refusalOf(setRisk(team.agent, "low"))).message).toContain("below medium");
  expect((await setRisk(team.agent, "high")).risk).toBe("high");
  expect((await setRisk(team.owner, "low")).risk).toBe("low");

  const { task } = team.agent.api;
  const state = await task.export.query(await task.create.mutate({ title: "Imported" }));
  const imported = await task.import.mutate({ text: JSON.stringify(state) });
  await team.owner.api.task.edit.mutate({ ...imported, risk: "high" });
  const later = await task.export.query(await task.create.mutate({ title: "Imported again" }));
  expect((await refusalOf(task.import.mutate({ ...imported, text: JSON.stringify(later) }))).message).toContain(
    "below high",
  );
});

test("a revoked token's socket is closed, and a connector is let go when its member becomes a viewer", async () => {
  const { projectId, owner } = team;
  const member = await team.addMember("Demoted");
  const [revoked, kept] = [await team.addAgent(member), await team.addAgent(member)];
  const [first, second] = [await listen(server.url, revoked.headers), await listen(server.url, kept.headers)];
  await second.socket.emitWithAck("attach", { machine: "desk", path: "/shop" });
  await Promise.all([first.next("disconnect"), owner.api.token.revoke.mutate(revoked)]);
  expect(await owner.api.checkout.list.query({ projectId })).toMatchObject([{ online: true }]);
  await owner.api.member.setRole.mutate({ projectId, userId: member.id, role: "viewer" });
  await expect.poll(() => owner.api.checkout.list.query({ projectId })).toMatchObject([{ online: false }]);
});

describe("a limit is refused by name", () => {
  const MB = 1024 * 1024;
  const filesOf = (count, content) => Array.from({ length: count }, (_, at) => ({ path: `docs/${at}.md`, content }));
  const changeSet = (files) => team.agent.api.changeSet.propose.mutate({ title: "Large", files });

  // Quotes double in JSON, so these are the longest requests that a limit of 20 MB has to be reached through.
  test.each([
    [
      "comment is over the limit of 64 KB",
      () => team.agent.api.comment.add.mutate({ reviewId: review.id, body: "é".repeat(32_769) }),
    ],
    ["harness file is over the limit of 2 MB", () => changeSet(filesOf(1, "a".repeat(2 * MB + 1)))],
    ["change set is over the limit of 500 files", () => changeSet(filesOf(501, "a"))],
    ["change set is over the limit of 20 MB", () => changeSet(filesOf(21, '"'.repeat(MB)))],
    [
      "state file is over the limit of 20 MB",
      () => team.agent.api.task.import.mutate({ text: '"'.repeat(20 * MB + 1) }),
    ],
  ])("%s", async (words, call) => {
    expect(await refusalOf(call())).toEqual({ code: "PAYLOAD_TOO_LARGE", message: expect.stringContaining(words) });
  });

  test.each(["/api/trpc/plan.submit", "/mcp"])(
    "a request to %s, whether or not it declares its length",
    async (path) => {
      const chunked = { "transfer-encoding": "chunked" };
      const refusal = { status: 413, text: expect.stringContaining("request is over the limit of 48 MB") };
      expect(await send(path, { ...team.agent.headers, "content-length": 49 * MB }, "{")).toMatchObject(refusal);
      expect(await send(path, { ...team.agent.headers, ...chunked }, Buffer.alloc(49 * MB))).toMatchObject(refusal);
      expect((await send(path, chunked, Buffer.alloc(MB))).status).toBe(401);
    },
  );
});

test("a removed member's tabs, tokens and waiting agents lose access at once", async () => {
  const leaver = await team.addMember("Leaver");
  const agent = await team.addAgent(leaver);
  const own = await agent.api.plan.submit.mutate({ markdown: "# Theirs" });
  const waiting = refusalOf(agent.api.review.wait.mutate(own));
  await expect.poll(async () => (await leaver.api.review.get.query(own)).waiter).not.toBeNull();
  const [tab, connector] = [await listen(server.url, leaver.headers), await listen(server.url, agent.headers)];
  const told = Promise.all([tab.next("account"), connector.next("disconnect")]);
  await team.owner.api.member.remove.mutate({ projectId: team.projectId, userId: leaver.id });
  await told;
  expect((await waiting).code).toBe("UNAUTHORIZED");
  await team.agent.api.comment.add.mutate({ reviewId: review.id, body: "After they left" });
  expect(await tab.socket.emitWithAck("catchUp", team.projectId, 0)).toBeNull();
  expect(tab.changes).toEqual([]);
  tab.socket.close();
});

test("the last owner cannot leave, and member.create cannot take over an account", async () => {
  const { projectId, owner } = team;
  expect((await refusalOf(owner.api.member.remove.mutate({ projectId, userId: owner.id }))).message).toContain(
    "needs an owner",
  );
  const second = await team.addMember("Second Owner", "owner");
  const { id } = await second.api.project.create.mutate({ name: "Theirs" });
  const takeover = {
    projectId: id,
    email: OWNER.email.toUpperCase(),
    name: "X",
    password: "chosen-password",
    role: "viewer",
  } as const;
  expect((await refusalOf(second.api.member.create.mutate(takeover))).code).toBe("CONFLICT");
  expect((await postSignIn(server.url, takeover)).status).toBe(401);
});

test("an invitation makes one account, with its role, and a revoked one none", async () => {
  const invite = () => team.owner.api.invitation.create.mutate({ projectId: team.projectId, role: "reviewer" });
  const accept = ({ url }, email) =>
    stranger().link.accept.mutate({ secret: secretOf(url), name: "Invited", email, password: "their-password" });
  const [used, revoked] = [await invite(), await invite()];
  await team.owner.api.invitation.revoke.mutate(revoked);
  expect((await refusalOf(accept(used, OWNER.email))).message).toContain("has an account already");
  await accept(used, " Invited@Example.com ");
  for (const link of [used, revoked])
    expect((await refusalOf(accept(link, "late@example.com"))).code).toBe("NOT_FOUND");
  const invited = await signIn(server.url, { email: "invited@example.com", password: "their-password" });
  expect((await invited.api.account.me.query()).projects).toMatchObject([{ id: team.projectId, role: "reviewer" }]);
});

test("a confirmed code pairs only the terminal that showed it, and only once", async () => {
  const [token, otherToken] = ["b", "c"].map((letter) => `cs_${letter.repeat(43)}`);
  const terminal = (bearer) => clientFor(server.url, { authorization: `Bearer ${bearer}` });
  expect((await refusalOf(terminal(token).pairing.claim.mutate())).code).toBe("UNAUTHORIZED");
  await team.owner.api.pairing.confirm.mutate({
    code: pairingCode(token).toLowerCase().replaceAll("-", " "),
    name: "Desk",
    projectId: team.projectId,
  });
  expect((await refusalOf(terminal(otherToken).pairing.claim.mutate())).code).toBe("UNAUTHORIZED");
  expect((await terminal(token).pairing.claim.mutate()).project.id).toBe(team.projectId);
  expect(await terminal(token).agent.disconnect.mutate()).toEqual({ revoked: true });
  expect((await refusalOf(terminal(token).pairing.claim.mutate())).code).toBe("UNAUTHORIZED");
});

test("a reset from the server's command line sets a new password and ends every other way in", async () => {
  const member = await team.addMember("Forgetful", "owner");
  const agent = await team.addAgent(member);
  const invitation = await member.api.invitation.create.mutate({ projectId: team.projectId, role: "owner" });
  const tab = await listen(server.url, member.headers);
  const dropped = tab.next("disconnect");
  expect(await server.operate("reset-password", "nobody@example.com")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("No account"),
  });
  const { stdout } = await server.operate("reset-password", member.email.toUpperCase());
  await stranger().link.accept.mutate({ secret: secretOf(stdout), password: "a-new-password" });
  await dropped;
  expect((await refusalOf(member.api.account.me.query())).code).toBe("UNAUTHORIZED");
  expect((await refusalOf(agent.api.agent.whoami.query())).code).toBe("UNAUTHORIZED");
  expect((await refusalOf(stranger().link.inspect.mutate({ secret: secretOf(invitation.url) }))).code).toBe(
    "NOT_FOUND",
  );
  expect((await postSignIn(server.url, member)).status).toBe(401);
  expect(cookieOf(await postSignIn(server.url, { ...member, password: "a-new-password" }))).toContain("session_token");
});

test("failed sign-ins from one address are limited", async () => {
  const statuses = await Promise.all(
    Array.from(
      { length: 35 },
      async () => (await postSignIn(server.url, { email: "not-an-address", password: "wrong" })).status,
    ),
  );
  expect(statuses).toContain(429);
  expect((await (await postSignIn(server.url, OWNER)).json()).message).toContain("30 failed sign-ins");
});
