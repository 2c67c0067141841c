import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { pairingCode } from "../../../src/lib/identity/pairing";
import { runCli, startServer, type TestServer } from "../../support/server";
import { clientFor, createTeam, type Person, postSignIn, refusalOf, type Team } from "../../support/team";

let server: TestServer;
let team: Team;

beforeAll(async () => {
  server = await startServer();
  team = await createTeam(server);
});
afterAll(() => server.stop());

const printLink = async ({ email }: Person) =>
  (await server.operate("reset-password", email)).stdout.trim().split("#")[1];
const use = (secret: string) => clientFor(server.url).link.accept.mutate({ secret, password: "from-the-link" });

const changePassword = (member: Person, newPassword: string) =>
  fetch(`${server.url}/api/auth/change-password`, {
    method: "POST",
    headers: { ...member.headers, "content-type": "application/json" },
    body: JSON.stringify({ currentPassword: member.password, newPassword }),
  });

test("a reset link ends when a newer one is printed, and when the password is changed", async () => {
  const member = await team.addMember();
  const [first, second] = [await printLink(member), await printLink(member)];
  expect((await refusalOf(use(first))).code).toBe("NOT_FOUND");
  expect((await clientFor(server.url).link.inspect.mutate({ secret: second })).email).toBe(member.email);

  expect((await changePassword(member, "remembered-after-all")).status).toBe(200);
  expect((await refusalOf(use(second))).code).toBe("NOT_FOUND");
  expect((await postSignIn(server.url, { email: member.email, password: "remembered-after-all" })).status).toBe(200);
});

test("a new password ends a pairing that its terminal has yet to claim", async () => {
  const member = await team.addMember();
  async function confirmTerminal(letter: string) {
    const token = `cs_${letter.repeat(43)}`;
    await member.api.pairing.confirm.mutate({ projectId: team.projectId, name: "Desk", code: pairingCode(token) });
    return clientFor(server.url, { authorization: `Bearer ${token}` }).pairing.claim;
  }
  const [prompt, late] = [await confirmTerminal("a"), await confirmTerminal("b")];
  await prompt.mutate();
  await changePassword(member, "a-safer-password");
  expect((await refusalOf(late.mutate())).code).toBe("UNAUTHORIZED");
});

test("a reset is in the audit log of each of the member's projects, and of no other", async () => {
  const member = await team.addMember("Forgetful");
  const [second, other] = [await createTeam(server, team), await createTeam(server, team)];
  await team.owner.api.member.create.mutate({ ...member, projectId: second.projectId, role: "viewer" });
  await use(await printLink(member));

  async function resetsIn({ projectId }: Team) {
    const { items } = await team.owner.api.audit.list.query({ projectId });
    const lines = items.map(({ person, before, subject }) => `${person} ${before} ${subject?.label ?? ""}`.trim());
    return lines.filter((line) => line.includes("Forgetful") && line.includes("password"));
  }
  const expected = [
    "Forgetful set a new password with a reset link",
    "Countersign made a password reset link for Forgetful",
  ];
  expect([await resetsIn(team), await resetsIn(second), await resetsIn(other)]).toEqual([expected, expected, []]);
  expect((await server.operate("verify")).code).toBe(0);
});

test("the commands that give access to accounts do not run inside an agent", async () => {
  const file = join(server.dataDir, "backup");
  for (const [variable, ...command] of [
    ["CLAUDECODE", "reset-password", team.owner.email],
    ["CODEX_THREAD_ID", "backup", file, "--with-secret"],
    ["GEMINI_CLI", "restore", file, "--force"],
    ["AI_AGENT", "restore", file, "--keep-access"],
  ]) {
    expect(
      await runCli([...command, "--data-dir", server.dataDir], { env: { ...server.env, [variable]: "1" } }),
    ).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("does not run inside a coding agent"),
    });
  }
});
