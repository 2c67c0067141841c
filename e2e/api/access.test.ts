import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pairingCode } from "../../src/lib/pairing";
import { appRouter } from "../../src/server/api/router";
import { OWNER, startServer, type TestServer } from "../support/server";
import { clientFor, cookieOf, createTeam, listen, postSignIn, refusalOf, signIn, type Team } from "../support/team";

let server: TestServer;
let team: Team;
let review: { id: string; digest: string };

const secretOf = (link: string) => link.split("#")[1].trim();
const stranger = () => clientFor(server.url);
const PROCEDURES = Object.entries(appRouter._def.procedures).map(([path, { _def }]) => ({
  path,
  isQuery: _def.type === "query",
}));

async function statusOf({ path, isQuery }, headers = {}, input = {}) {
  const address = `${server.url}/api/trpc/${path}`;
  const body = JSON.stringify(input);
  const response = await (isQuery
    ? fetch(`${address}?input=${encodeURIComponent(body)}`, { headers })
    : fetch(address, { method: "POST", headers: { ...headers, "content-type": "application/json" }, body }));
  await response.arrayBuffer();
  return response.status;
}

beforeAll(async () => {
  server = await startServer({ admin: false });
  const first = { secret: secretOf(server.setupLink), name: "Owner", projectName: "First", ...OWNER };
  const results = await Promise.allSettled([first, { ...first }].map((input) => stranger().link.accept.mutate(input)));
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  team = await createTeam(server);
  review = await team.agent.api.plan.submit.mutate({ markdown: "# Private plan" });
});
afterAll(() => server.stop());

describe("a stranger", () => {
  test("is refused by every procedure but those that take a link or sign somebody in", async () => {
    const answering = [];
    for (const procedure of PROCEDURES) if ((await statusOf(procedure)) !== 401) answering.push(procedure.path);
    expect(answering).toEqual([
      "link.inspect",
      "link.accept",
      "signIn.options",
      "signIn.inspectCode",
      "signIn.withCode",
      "signIn.withProvider",
    ]);
  });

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
  const create = { path: "project.create", isQuery: false };
  for (const foreign of [{ origin: "http://localhost:1" }, { "sec-fetch-site": "same-site" }]) {
    expect(await statusOf(create, { ...team.owner.headers, ...foreign }, { name: "X" })).toBe(403);
    await expect(listen(server.url, { ...team.owner.headers, ...foreign })).rejects.toThrow();
  }
  expect(await statusOf(create, { ...team.owner.headers, origin: server.url }, { name: "X" })).toBe(200);
});

test("an agent token cannot decide, or change members, tokens or policy, even beside its owner's cookie", async () => {
  const forPeople = PROCEDURES.filter(
    ({ path, isQuery }) =>
      !isQuery &&
      /^(review\.(decide|edit|assign)|comment\.resolve|pairing\.confirm|(member|token|invitation|project|account)\.)/.test(
        path,
      ),
  );
  expect(forPeople.length).toBeGreaterThan(14);
  for (const procedure of forPeople) {
    expect([procedure.path, await statusOf(procedure, { ...team.owner.headers, ...team.agent.headers })]).toEqual([
      procedure.path,
      403,
    ]);
  }
});

test("a member of one project can read nothing of another, by HTTP, page or socket", async () => {
  const other = await createTeam(server, { owner: team.owner });
  const outsider = await other.addMember("Outsider", "owner");
  const { projectId } = team;
  const input = {
    ...review,
    projectId,
    reviewId: review.id,
    number: 1,
    from: 1,
    to: 1,
    waitMs: 0,
    body: "Hello",
    decision: "approved",
    name: "X",
    role: "owner",
    userId: team.owner.id,
  };
  const unscoped = /^(account|agent|project\.create|pairing\.claim|review\.waitingIds)/;
  for (const headers of [outsider.headers, other.agent.headers]) {
    const answering = [];
    for (const procedure of PROCEDURES.filter(
      ({ path }) => /^(review|comment|project|member|invitation|token)\./.test(path) && !unscoped.test(path),
    )) {
      if ((await statusOf(procedure, headers, input)) === 200) answering.push(procedure.path);
    }
    expect(answering).toEqual([]);
    expect((await clientFor(server.url, headers).review.list.query()).items).toEqual([]);
    expect(await (await fetch(`${server.url}/reviews/${review.id}`, { headers })).text()).not.toContain("Private plan");

    const { socket, changes } = await listen(server.url, headers);
    const presences = [];
    socket.on("presence", (id) => presences.push(id)).emit("view", review.id, false);
    expect(await socket.emitWithAck("catchUp", projectId, 0)).toBeNull();
    await team.agent.api.comment.add.mutate({ reviewId: review.id, body: "Not for them" });
    await other.owner.api.token.create.mutate({ projectId: other.projectId, name: "Marker" });
    await expect.poll(() => changes.map((change) => change.projectId)).toEqual([other.projectId]);
    expect(presences).toEqual([]);
    socket.close();
  }
});

test("a viewer reads, and does nothing else", async () => {
  const { api } = await team.addMember("Viewer", "viewer");
  expect((await api.review.get.query(review)).title).toBe("Private plan");
  for (const call of [
    () => api.review.decide.mutate({ ...review, decision: "rejected" }),
    () => api.comment.add.mutate({ reviewId: review.id, body: "Hello" }),
    () => api.token.create.mutate({ projectId: team.projectId, name: "Mine" }),
    () => api.project.setPolicy.mutate({ projectId: team.projectId, approvals: 2 }),
  ]) {
    expect((await refusalOf(call())).code).toBe("FORBIDDEN");
  }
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

test("a reset from the server's command line sets a new password and ends the old sessions", async () => {
  const member = await team.addMember("Forgetful");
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
