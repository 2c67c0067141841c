import { afterAll, beforeAll, expect, test } from "vitest";
import { startIdentityProvider } from "../../support/identity-provider";
import { OWNER, runCli, startServer, type TestServer } from "../../support/server";
import { clientFor, cookieOf, createTeam, refusalOf, type Team } from "../../support/team";

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let server: TestServer;
let team: Team;

beforeAll(async () => {
  provider = await startIdentityProvider();
  server = await startServer({ env: provider.env });
  provider.admit(server.url);
  team = await createTeam(server);
});
afterAll(() => Promise.all([server.stop(), provider.stop()]));

/** Goes to the provider as a browser would, and stops just before it comes back. */
async function visitProvider(person, input, session = "") {
  provider.person = person;
  const begun = await fetch(`${server.url}/api/trpc/signIn.withProvider`, {
    method: "POST",
    headers: { "content-type": "application/json", cookie: session },
    body: JSON.stringify(input),
  });
  let { url } = (await begun.json()).result.data;
  for (let cookie = ""; !url.startsWith(server.url); ) {
    const response = await fetch(url, { redirect: "manual", headers: { cookie } });
    cookie = `${cookieOf(response)}; ${cookie}`;
    url = new URL(response.headers.get("location"), url).href;
  }
  return { url, cookie: cookieOf(begun) };
}

async function comeBack({ url, cookie }, session = "") {
  const response = await fetch(url, { redirect: "manual", headers: { cookie: `${cookie}; ${session}` } });
  const api = clientFor(server.url, { cookie: cookieOf(response) });
  return { page: response.headers.get("location"), api, me: await api.account.me.query().catch(() => null) };
}

const trip = async (person, input, session = "") => comeBack(await visitProvider(person, input, session), session);
const SIGN_IN = { purpose: "signIn", next: "/reviews" };
const LINK = { purpose: "link" };

async function invitation() {
  const { url } = await team.owner.api.invitation.create.mutate({ projectId: team.projectId, role: "viewer" });
  return { purpose: "join", secret: url.split("#")[1] };
}

test("an identity signs in only while its owner has it linked, whatever its email address", async () => {
  const person = { sub: "owner", email: OWNER.email };
  const unknown = { page: "/sign-in?failure=unknown&next=%2Freviews", me: null };
  expect(await trip(person, SIGN_IN)).toMatchObject(unknown);

  expect((await trip(person, LINK, team.owner.headers.cookie)).page).toBe("/account/devices");
  expect(await trip(person, SIGN_IN)).toMatchObject({ page: "/reviews", me: { user: { id: team.owner.id } } });
  expect((await trip(person, { purpose: "signIn", next: "//example.com/" })).page).toBe("/");
  expect(await trip({ ...person, sub: "namesake" }, SIGN_IN)).toMatchObject(unknown);

  const second = await team.addMember();
  expect((await trip(person, LINK, second.headers.cookie)).page).toBe("/account/devices?failure=taken");
  await team.owner.api.signIn.unlinkProvider.mutate();
  expect(await trip(person, SIGN_IN)).toMatchObject(unknown);
});

test("an invitation makes one account, and is kept if it cannot", async () => {
  const join = await invitation();
  expect(await trip({ sub: "other", email: OWNER.email }, join)).toMatchObject({
    page: "/sign-in?failure=email_taken",
    me: null,
  });
  expect((await trip({ sub: "nameless" }, join)).page).toBe("/sign-in?failure=no_email");

  const late = await visitProvider({ sub: "late", email: "late@example.com" }, join);
  const person = { sub: "new", email: "New@Example.com", name: "New Viewer" };
  const { me, api } = await trip(person, join);
  expect(me).toMatchObject({ user: { name: "New Viewer", email: "new@example.com" }, projects: [{ role: "viewer" }] });
  provider.person = { sub: "late", email: "late@example.com" };
  expect(await comeBack(late)).toMatchObject({ page: "/sign-in?failure=invitation_gone", me: null });

  expect((await refusalOf(api.signIn.unlinkProvider.mutate())).message).toContain("only way to sign in");
  expect((await trip(person, SIGN_IN)).me.user.id).toBe(me.user.id);
});

test("an answer counts once, in the browser and the session that asked for it", async () => {
  const person = { sub: "once", email: "once@example.com" };
  const visit = await visitProvider(person, await invitation());
  expect(await comeBack({ ...visit, cookie: "" })).toMatchObject({ page: "/sign-in?failure=expired", me: null });
  expect((await comeBack(visit)).me.user.email).toBe(person.email);
  expect(await comeBack(visit)).toMatchObject({ page: "/sign-in?failure=failed", me: null });

  const linking = await visitProvider({ sub: "unlinked" }, LINK, team.owner.headers.cookie);
  expect((await comeBack(linking)).page).toBe("/account/devices?failure=expired");
  expect((await trip(null, SIGN_IN)).page).toContain("failure=refused");
  for (const headers of [{}, team.agent.headers]) {
    await refusalOf(clientFor(server.url, headers).signIn.withProvider.mutate({ purpose: "link" }));
  }
});

test("half-given or unencrypted settings stop the server, and are not repeated", async () => {
  const serve = (env) => runCli(["serve", "--data-dir", server.dataDir], { env });
  const [half, plain] = await Promise.all([
    serve({ COUNTERSIGN_OIDC_CLIENT_SECRET: "provider-secret" }),
    serve({ ...provider.env, COUNTERSIGN_OIDC_ISSUER: "http://id.example.com" }),
  ]);
  expect(half).toMatchObject({ code: 2, stderr: expect.stringContaining("Set all of COUNTERSIGN_OIDC_ISSUER") });
  expect(plain).toMatchObject({ code: 2, stderr: expect.stringContaining("https://") });
  expect(half.stderr + plain.stderr).not.toContain("provider-secret");
});
