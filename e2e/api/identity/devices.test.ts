import { afterAll, beforeAll, expect, test } from "vitest";
import { runSql } from "../../support/database";
import { startServer, type TestServer } from "../../support/server";
import { clientFor, cookieOf, createTeam, listen, type Person, refusalOf, type Team } from "../../support/team";

const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1";
const PUBLIC_URL = "https://countersign.example.com";

let server: TestServer;
let team: Team;

beforeAll(async () => {
  server = await startServer({ args: ["--public-url", PUBLIC_URL] });
  team = await createTeam(server);
});
afterAll(() => server.stop());

const post = (path: string, body: object, headers = {}) =>
  fetch(`${server.url}/api/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
const redeem = (code: string, headers = {}) => post("trpc/signIn.withCode", { code }, headers);

async function addPhone({ api }: Pick<Person, "api">) {
  const { code } = await api.device.createCode.mutate();
  const response = await redeem(code, { "user-agent": IPHONE, "x-forwarded-for": "192.0.2.7" });
  const headers = { cookie: cookieOf(response) };
  const phone = clientFor(server.url, headers);
  return { headers, api: phone, id: (await phone.device.list.query())[0].id };
}

const isSignedIn = ({ api }: Pick<Person, "api">) => api.account.me.query().then(Boolean, () => false);

test("a code signs in one device, however it is typed and however many try at once", async () => {
  const { code, url } = await team.owner.api.device.createCode.mutate();
  expect(url).toBe(`${PUBLIC_URL}/sign-in/code#${code}`);
  const typed = ` ${code.toLowerCase().replaceAll("-", " ").replaceAll("0", "o")}\n`;
  expect(await clientFor(server.url).signIn.inspectCode.mutate({ code: typed })).toMatchObject({
    email: team.owner.email,
  });
  const answers = await Promise.all([1, 2, 3, 4].map(() => redeem(typed)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 404, 404, 404]);
  const winner = answers.find(({ ok }) => ok);
  expect(winner.headers.get("set-cookie")).toMatch(/HttpOnly; Secure/);
  expect((await clientFor(server.url, { cookie: cookieOf(winner) }).account.me.query()).user.id).toBe(team.owner.id);
});

test("a code ends when it is replaced or cancelled, and with the session that showed it", async () => {
  const phone = await addPhone(team.owner);
  const replaced = await phone.api.device.createCode.mutate();
  const cancelled = await phone.api.device.createCode.mutate();
  expect((await redeem(replaced.code)).status).toBe(404);
  await phone.api.device.cancelCode.mutate(cancelled);
  expect((await redeem(cancelled.code)).status).toBe(404);
  const orphan = await phone.api.device.createCode.mutate();
  await team.owner.api.device.signOut.mutate(phone);
  expect((await redeem(orphan.code)).status).toBe(404);
});

test("an agent gets no code and no passkey, and an address that keeps mistyping is held up", async () => {
  expect((await refusalOf(team.agent.api.device.createCode.mutate())).code).toBe("FORBIDDEN");
  expect((await post("auth/passkey/verify-registration", {}, team.agent.headers)).status).toBe(403);
  const from = { "x-forwarded-for": "192.0.2.99" };
  await Promise.all(Array.from({ length: 30 }, () => redeem("0000-0000-0000", from)));
  const { code } = await team.owner.api.device.createCode.mutate();
  expect((await redeem(code, from)).status).toBe(429);
  expect((await redeem(code)).status).toBe(200);
});

test("signing a device out drops its socket, and nobody else's", async () => {
  const member = await team.addMember();
  const laptop = await listen(server.url, member.headers);
  const heard = laptop.next("stale");
  const phone = await addPhone(member);
  expect(await heard).toEqual(["devices", {}]);
  expect(await member.api.device.list.query()).toMatchObject([
    { isCurrent: true },
    { id: phone.id, name: "Safari on iOS", isMobile: true, address: "192.0.2.7", isCurrent: false },
  ]);

  const dropped = (await listen(server.url, phone.headers)).next("disconnect");
  expect(await team.owner.api.device.signOut.mutate(phone)).toEqual({ count: 0 });
  expect(await member.api.device.signOut.mutate(phone)).toEqual({ count: 1 });
  await dropped;
  expect(await isSignedIn(phone)).toBe(false);

  await addPhone(await addPhone(member));
  await member.api.device.signOutOthers.mutate();
  expect(await member.api.device.list.query()).toHaveLength(1);
  expect(laptop.socket.connected).toBe(true);
  laptop.socket.close();
});

test("a new password signs out the other devices, even when the caller asks it not to", async () => {
  const member = await team.addMember();
  const phone = await addPhone(member);
  const dropped = (await listen(server.url, phone.headers)).next("disconnect");
  const passwords = { currentPassword: member.password, newPassword: "another-password", revokeOtherSessions: false };
  const changed = await post("auth/change-password", passwords, member.headers);
  await dropped;
  expect(await isSignedIn(phone)).toBe(false);
  expect(await isSignedIn({ api: clientFor(server.url, { cookie: cookieOf(changed) }) })).toBe(true);
});

test.runIf(process.env.TEST_DATABASE_URL)("a socket on another server is dropped too", async () => {
  const shared = { args: ["--public-url", PUBLIC_URL], env: { DATABASE_URL: server.env.DATABASE_URL } };
  const other = await startServer({ ...shared, dataDir: server.dataDir });
  const phone = await addPhone(team.owner);
  const dropped = (await listen(other.url, phone.headers)).next("disconnect");
  await team.owner.api.device.signOut.mutate(phone);
  expect((await dropped)[0]).toBe("io server disconnect");

  // Nobody announces this sign-out, so only the check after a lost connection can find it.
  const tablet = await addPhone(team.owner);
  const missed = (await listen(other.url, tablet.headers)).next("disconnect");
  await runSql(
    server,
    `DELETE FROM "Session" WHERE id = '${tablet.id}'; COMMIT;
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'`,
  );
  expect((await missed)[0]).toBe("io server disconnect");
  await other.stop();
});

test("a code's status tells of that code, and of no other sign-in", async () => {
  const { api } = await addPhone(team.owner);
  const [replaced, shown] = [await api.device.createCode.mutate(), await api.device.createCode.mutate()];
  const statusOf = ({ id }) => api.device.codeStatus.query({ id });
  await addPhone(team.owner);
  expect(await statusOf(shown)).toEqual({ isReplaced: false, usedBy: null });
  await redeem(shown.code, { "user-agent": IPHONE });
  expect(await statusOf(shown)).toEqual({ isReplaced: false, usedBy: "Safari on iOS" });
  expect(await statusOf(replaced)).toEqual({ isReplaced: true, usedBy: null });
  expect((await statusOf(await api.device.createCode.mutate())).usedBy).toBeNull();
});
