import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:https";
import { createServer } from "node:net";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { createClient } from "../../../src/connector/repositories/client";
import { TunnelAgent } from "../../../src/lib/platform/proxy/agents";
import { configuredProxy } from "../../../src/lib/platform/proxy/choose";
import { githubFor } from "../../../src/server/issues/github/client";
import { failureOf } from "../../../src/server/issues/github/failure";
import { eventually } from "../../support/eventually";
import { createMachine } from "../../support/machine";
import { forward, listenForTest, PROXY_PASSWORD, startHttps, startProxy, startSite } from "../../support/proxy";
import { runCli, startServer } from "../../support/server";
import { clientFor, createTeam } from "../../support/team";

afterEach(() => vi.unstubAllEnvs());

const DISCOVERY = { issuer: "https://id.corp.test", authorization_endpoint: "https://id.corp.test/authorize" };

test("the server and its clients go through the proxy", async () => {
  const outside = await startHttps(
    await startSite((_, response) =>
      response.setHeader("content-type", "application/json").end(JSON.stringify({ login: "owner", ...DISCOVERY })),
    ),
  );
  const routes = Object.fromEntries(["github", "id", "chat"].map((name) => [`${name}.corp.test:443`, outside.port]));
  const proxy = await startProxy(routes);
  const server = await startServer({
    args: ["--public-url", "https://desk.corp.test"],
    env: {
      https_proxy: proxy.url,
      NODE_EXTRA_CA_CERTS: outside.certificate,
      COUNTERSIGN_ALLOWED_HOSTS: "chat.corp.test,barred.corp.test",
      COUNTERSIGN_GITHUB_API_URL: "https://github.corp.test",
      COUNTERSIGN_OIDC_ISSUER: DISCOVERY.issuer,
      COUNTERSIGN_OIDC_CLIENT_ID: "countersign",
      COUNTERSIGN_OIDC_CLIENT_SECRET: "provider-secret",
    },
  });
  onTestFinished(() => server.stop());
  const { owner, projectId, agent } = await createTeam(server);

  await owner.api.github.saveToken.mutate({ token: "a-github-token" });
  expect((await clientFor(server.url).signIn.withProvider.mutate({ purpose: "signIn" })).url).toContain(
    DISCOVERY.authorization_endpoint,
  );
  async function webhookFailure(url: string) {
    const { id } = await owner.api.webhook.create.mutate({ projectId, name: "Chat", format: "slack", url });
    return (await owner.api.webhook.test.mutate({ id })).failure;
  }
  expect(await webhookFailure("https://chat.corp.test/")).toBeNull();
  expect(await webhookFailure("https://barred.corp.test/")).toContain("the proxy did not connect to it: HTTP 403");
  // The first is sent direct. The second is the same site, in a form that is not known as loopback.
  for (const host of ["127.0.0.1", "[::ffff:127.0.0.1]"])
    expect(await webhookFailure(`https://${host}:${outside.port}/`)).toContain("on a private network");
  expect(proxy.asked.splice(0)).toEqual(
    ["github", "id", "chat", "barred"].map((name) => `CONNECT ${name}.corp.test:443`),
  );
  expect(server.output).not.toContain(PROXY_PASSWORD);

  const port = Number(new URL(server.url).port);
  const front = await startHttps(port);
  const withoutWebSockets = await startSite((request, response) =>
    request.headers.upgrade ? response.writeHead(400).end() : forward(request, response, port),
  );
  Object.assign(routes, { "desk.corp.test:443": front.port, "desk.corp.test:80": withoutWebSockets });
  for (const scheme of ["http", "https"]) {
    const machine = createMachine();
    onTestFinished(machine.remove);
    const network = { https_proxy: proxy.url, http_proxy: proxy.url, NODE_EXTRA_CA_CERTS: front.certificate };
    await machine.connect({ env: { ...agent.env, ...network, COUNTERSIGN_URL: `${scheme}://desk.corp.test` } });
    const expectOnline = () =>
      eventually(async () =>
        expect(await owner.api.checkout.list.query({ projectId })).toContainEqual(
          expect.objectContaining({ path: machine.repository, online: true }),
        ),
      );
    await expectOnline();
    if (scheme === "http") continue;

    // A session with no certificate starts the connector. The next prompt of one that has it puts that right.
    await machine.stopConnector();
    await eventually(async () =>
      expect((await machine.cli(["doctor"], { env: network })).stdout).toContain("not running"),
    );
    await machine.session(machine.repository, { https_proxy: proxy.url }).fire("UserPromptSubmit").reply;
    await eventually(async () =>
      expect((await machine.cli(["doctor"], { env: network })).stdout).toContain(
        "other proxy or certificate variables",
      ),
    );
    await machine.session(machine.repository, network).fire("UserPromptSubmit").reply;
    await expectOnline();
  }

  const list = (env: object) =>
    runCli(["task", "list"], { cwd: "/", env: { ...agent.env, COUNTERSIGN_URL: "https://desk.corp.test", ...env } });
  const [trusting, untrusting, unwelcome] = await Promise.all([
    list({ HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: front.certificate }),
    list({ HTTPS_PROXY: proxy.url }),
    list({ HTTPS_PROXY: proxy.url.replace("me:", "you:"), DEBUG: "*" }),
  ]);
  expect(trusting.code).toBe(0);
  expect(untrusting.stderr).toMatch(/SELF_SIGNED_CERT.*NODE_EXTRA_CA_CERTS/);
  expect(unwelcome.stderr).toContain("the proxy wants a valid user name and password");
  expect(unwelcome.stderr).not.toContain(PROXY_PASSWORD);
});

test("a tunnel to a checked address still verifies the certificate against the host's name", async () => {
  const site = await startHttps(await startSite((_, response) => response.end()));
  const proxy = await startProxy({ "127.0.0.1:443": site.port });
  const ca = readFileSync(site.certificate);
  function visit(url: string) {
    const through = configuredProxy(new URL(url), { HTTPS_PROXY: proxy.url });
    return once(get(url, { ca, agent: new TunnelAgent(through, { address: "127.0.0.1" }) }), "response");
  }
  expect((await visit("https://chat.corp.test"))[0].statusCode).toBe(200);
  await expect(visit("https://other.test")).rejects.toMatchObject({ code: "ERR_TLS_CERT_ALTNAME_INVALID" });
  expect(proxy.asked).toEqual(["CONNECT 127.0.0.1:443", "CONNECT 127.0.0.1:443"]);
});

test("a request that the proxy refuses counts as never sent to GitHub", async () => {
  vi.stubEnv("https_proxy", (await startProxy({})).url).stubEnv("no_proxy", "other.test");
  const github = githubFor({ settings: { githubApiUrl: "https://github.corp.test" } }, null);
  expect(await github("GET /user").catch(failureOf)).toEqual({ code: "unreachable", retryAt: null });
});

test("a call can be given up while the proxy is silent", async () => {
  const controller = new AbortController();
  vi.stubEnv("https_proxy", `127.0.0.1:${await listenForTest(createServer(() => controller.abort()))}`);
  vi.stubEnv("no_proxy", "other.test");
  const client = createClient({ url: "https://desk.corp.test", token: "unused" });
  await expect(client.agent.whoami.query(undefined, { signal: controller.signal })).rejects.toThrow("(no answer)");
});
