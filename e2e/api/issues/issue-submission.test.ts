import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { issueOf } from "@/lib/issues/draft";
import { type GitHubStandIn, type Mishap, startGitHub } from "../../support/github";
import { restartLater } from "../../support/later";
import { startServer, type TestServer } from "../../support/server";
import { clientFor, createTeam, type Person, refusalOf, type Team } from "../../support/team";

let github: GitHubStandIn;
let server: TestServer;
let team: Team;
let second: Person;
let token: string;
let drafts = 0;

beforeAll(async () => {
  github = await startGitHub();
  server = await startServer({ env: github.env });
  team = await createTeam(server);
  second = await team.addMember();
  token = github.tokenFor("owner-account");
  await team.owner.api.github.saveToken.mutate({ token });
  await second.api.github.saveToken.mutate({ token: github.tokenFor("second-account") });
});
afterEach(() => expect(github.faults).toEqual([]));
afterAll(async () => {
  await server.stop();
  github.stop();
});

/** Each draft has a repository of its own. */
async function newDraft(fields = {}) {
  const repository = `upstream/tool-${++drafts}`;
  const { id } = await team.agent.api.issue.draft.mutate({
    title: "The gate hangs",
    problem: "It never opens.",
    repository,
    ...fields,
  });
  const get = () => team.owner.api.issue.get.query({ id });
  async function submit(person = team.owner, login = person === second ? "second-account" : "owner-account") {
    const { digest, attempts } = await get();
    return (await person.api.issue.submit.mutate({ id, digest, attempts, login })).stage;
  }
  return { id, repository, get, submit, made: () => github.issuesIn(repository) };
}

test("a token is checked with GitHub, is one person's own, and is never given back", async () => {
  const { github: own } = team.owner.api;
  expect((await refusalOf(own.saveToken.mutate({ token: "not-a-known-token" }))).message).toMatch(/does not accept/);
  expect(await own.account.query()).toMatchObject({ account: { login: "owner-account" } });
  expect(JSON.stringify(await own.account.query()) + server.output).not.toContain(token);
  expect((await refusalOf(team.agent.api.github.account.query())).code).toBe("FORBIDDEN");
  const draft = await newDraft();
  expect((await refusalOf(draft.submit(team.owner, "second-account"))).message).toMatch(/not your GitHub account/);
});

test("nothing reaches GitHub before the review has passed, and then exactly what was confirmed does", async () => {
  const draft = await newDraft({ title: "The gate hangs — 审查门", steps: "1. Ask root@build.acme.io\r\n2. Wait\r\n" });
  const { id } = draft;
  github.add(draft.repository, "Gate hangs on start");
  github.requests.length = 0;
  const { digest: first } = await draft.get();
  const { issue, review } = team.owner.api;
  for (const early of [issue.preview.query({ id, digest: first }), draft.submit(), draft.submit(team.owner, null)].map(
    refusalOf,
  )) {
    expect((await early).message).toBe("Redact or keep 1 privacy finding first.");
  }
  expect((await refusalOf(review.decide.mutate({ id, digest: first, decision: "approved" }))).code).toBe("BAD_REQUEST");
  const { digest } = await issue.redact.mutate({ id, digest: first });
  expect((await refusalOf(issue.submit.mutate({ id, digest: first, login: "owner-account" }))).message).toMatch(
    /has changed/,
  );
  expect((await refusalOf(team.agent.api.issue.submit.mutate({ id, digest, login: null }))).code).toBe("FORBIDDEN");
  expect(github.requests).toEqual([]);

  expect((await issue.preview.query({ id, digest })).similar).toMatchObject([{ title: "Gate hangs on start" }]);
  const { title, body } = issueOf((await draft.get()).draft);
  expect(body).toContain("1. Ask [email-1]\n2. Wait");
  expect(await draft.submit()).toBe("submitted");
  expect(JSON.parse(github.requests.at(-1).body)).toEqual({ title, body });
  expect(await review.get.query({ id })).toMatchObject({ state: "approved", delivered: true });

  const made = draft.made().at(-1);
  made.state = "closed";
  await issue.refresh.mutate({ id });
  expect((await draft.get()).filed).toMatchObject({
    state: "closed",
    url: `${github.url}/${draft.repository}/issues/${made.number}`,
  });
});

test("the confirmation tells of a repository that has moved or takes no issues", async () => {
  const draft = await newDraft();
  const preview = async (facts: object) => {
    github.repositories.set(draft.repository, facts);
    return team.owner.api.issue.preview.query(await draft.get().then(({ id, digest }) => ({ id, digest })));
  };
  expect(await preview({ full_name: "upstream/renamed" })).toMatchObject({ movedTo: "upstream/renamed" });
  expect((await preview({ archived: true })).warning).toMatch(/archived/);
  expect((await preview({ has_issues: false })).warning).toMatch(/turned off/);
});

test("double taps by two people make one issue, on two servers where the database allows it", async () => {
  const other = server.env.DATABASE_URL && (await startServer({ env: server.env, dataDir: server.dataDir }));
  const draft = await newDraft();
  const { id, digest } = await draft.get();
  const elsewhere = clientFor((other || server).url, second.headers);
  await Promise.allSettled(
    Array.from({ length: 6 }, (_, at) =>
      at % 2
        ? elsewhere.issue.submit.mutate({ id, digest, login: "second-account" })
        : team.owner.api.issue.submit.mutate({ id, digest, login: "owner-account" }),
    ),
  );
  if (other) await other.kill();
  expect(await draft.submit(second)).toBe("submitted");
  expect(draft.made()).toHaveLength(1);
});

test.each<[string, Mishap]>([
  ["moved", { status: 307, headers: { location: "/repos/upstream/elsewhere/issues" } }],
  ["invalid", { status: 400 }],
  ["invalid", { status: 422 }],
  ["bad_token", { status: 401 }],
  ["forbidden", { status: 403 }],
  ["not_found", { status: 404 }],
  ["issues_disabled", { status: 410 }],
])("a refusal (%s) keeps the draft, which can be edited and sent again", async (code, mishap) => {
  const draft = await newDraft();
  github.mishaps.push(mishap);
  expect(await draft.submit()).toBe("failed");
  const { id, digest, lastAttempt } = await draft.get();
  expect(lastAttempt.failure.code).toBe(code);
  expect(await team.owner.api.review.waitingIds.query()).toContain(id);
  await second.api.issue.edit.mutate({ id, digest, impact: "No plan gets through." });
  expect(await draft.submit()).toBe("submitted");
  expect([draft.made().length, github.issuesIn("upstream/elsewhere").length]).toEqual([1, 0]);
});

test.each<Mishap>([
  { status: 429, headers: { "retry-after": "120" } },
  {
    status: 403,
    headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${Math.round(Date.now() / 1000) + 900}` },
  },
  { status: 403, body: { message: "You have exceeded a secondary rate limit." } },
])("a rate limit is waited out by the account that met it", async (mishap) => {
  const draft = await newDraft();
  github.mishaps.push(mishap);
  expect(await draft.submit()).toBe("failed");
  expect((await refusalOf(draft.submit())).code).toBe("TOO_MANY_REQUESTS");
  expect(await draft.submit(second)).toBe("submitted");
});

test.each<Mishap>([{ status: 502 }, { ends: "reset" }, { ends: "cut" }])(
  "an issue whose answer was lost (%j) is found by its marker",
  async (mishap) => {
    const draft = await newDraft();
    github.mishaps.push({ creates: true, ...mishap });
    expect(await draft.submit()).toBe("submitted");
    expect(draft.made()).toHaveLength(1);
  },
);

test("an unknown outcome stays unknown, and sending again looks first, through every page", async () => {
  const draft = await newDraft();
  const { id, digest } = await draft.get();
  github.lags = true;
  github.mishaps.push({ creates: true, status: 503 });
  expect(await draft.submit()).toBe("unknown");
  github.lags = false;
  const repeated = team.owner.api.issue.submit.mutate({ id, digest, login: "owner-account" });
  expect((await refusalOf(repeated)).message).toMatch(/since you last looked/);
  expect((await refusalOf(team.owner.api.issue.edit.mutate({ id, digest, title: "Other" }))).code).toBe("CONFLICT");

  const [made] = draft.made();
  Object.assign(made, { isListed: true, state: "closed" });
  for (let count = 0; count < 120; count++) github.add(draft.repository, "Another", "", "owner-account");
  expect(await draft.submit(second)).toBe("submitted");
  expect((await draft.get()).filed).toMatchObject({ number: made.number, state: "closed" });
  expect(draft.made()).toHaveLength(121);

  const lost = await newDraft();
  github.mishaps.push({ status: 502 });
  expect(await lost.submit()).toBe("unknown");
  expect(await lost.submit()).toBe("submitted");
  expect(lost.made()).toHaveLength(1);
});

test("by hand there is a link only after the confirmation, and the person records the address", async () => {
  const { issue } = team.owner.api;
  const draft = await newDraft();
  const { id, link } = await draft.get();
  const record = (path: string) => issue.record.mutate({ id, url: `${github.url}/${path}` });
  expect(link).toBeNull();
  expect((await refusalOf(record(`${draft.repository}/issues/7`))).message).toMatch(/confirm the draft first/);
  expect(await draft.submit(team.owner, null)).toBe("by_hand");
  const taken = await draft.get();
  expect(Object.fromEntries(new URL(taken.link.url).searchParams)).toEqual({
    title: "The gate hangs",
    body: issueOf(taken.draft).body,
  });
  await issue.reopen.mutate({ id });
  expect(await draft.get()).toMatchObject({ stage: "draft", link: null });
  await draft.submit(team.owner, null);
  expect((await refusalOf(record("other/tool/issues/7"))).code).toBe("BAD_REQUEST");
  await record(`${draft.repository}/issues/7#top`);
  expect(await draft.get()).toMatchObject({ stage: "submitted", filed: { number: 7 } });
  expect(draft.made()).toEqual([]);
});

test("the policy holds: the last approval sends it", async () => {
  const setApprovals = (approvals: number) =>
    team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, approvals });
  await setApprovals(2);
  const draft = await newDraft();
  await setApprovals(1);
  expect([await draft.submit(), await draft.submit()]).toEqual(["draft", "draft"]);
  expect(await draft.submit(second)).toBe("submitted");
  expect(draft.made()).toMatchObject([{ login: "second-account" }]);
});

test("after a crash, an issue that was made is found, and one that was not is never sent by itself", async () => {
  const [made, unmade] = [await newDraft(), await newDraft()];
  github.lags = true;
  for (const [draft, creates] of [
    [made, true],
    [unmade, false],
  ] as const) {
    github.mishaps.push({ creates, ends: "never" });
    draft.submit().catch(() => {});
    await expect.poll(() => github.mishaps).toEqual([]);
    expect((await refusalOf(draft.submit(second))).message).toMatch(/being sent/);
  }
  await server.kill();
  github.lags = false;
  made.made()[0].isListed = true;
  await restartLater(server, 2);
  await expect
    .poll(async () => [(await made.get()).stage, (await unmade.get()).stage])
    .toEqual(["submitted", "unknown"]);
  expect([made.made().length, unmade.made().length]).toEqual([1, 0]);
});

test("a token is never sent to another API, and one that cannot be reached has been sent nothing", async () => {
  const draft = await newDraft();
  const elsewhere = await startGitHub();
  await server.kill("SIGTERM");
  Object.assign(server.env, elsewhere.env);
  await server.start();
  expect((await team.owner.api.github.account.query()).account).toBeNull();
  await team.owner.api.github.saveToken.mutate({ token: elsewhere.tokenFor("owner-account") });
  elsewhere.stop();
  expect(await draft.submit()).toBe("failed");
  expect((await draft.get()).lastAttempt.failure.code).toBe("unreachable");
});
