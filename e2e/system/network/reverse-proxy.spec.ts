import { expect, test } from "../../support/browser";
import { hasNginx, startNginx } from "../../support/nginx";
import { freePort, OWNER, runCli, startServer } from "../../support/server";
import { createTeam } from "../../support/team";

test.skip(!hasNginx, "nginx is not installed.");
test.use({ ignoreHTTPSErrors: true });

const HOSTS = {
  "as documented": undefined,
  "when it rewrites the Host header, as some tunnels do": (site: string) => site.replace("$http_host", "$proxy_host"),
};

for (const [how, change] of Object.entries(HOSTS)) {
  test(`a waiting agent and a live browser work through nginx, ${how}`, async ({ page }) => {
    const port = await freePort();
    const url = `https://localhost:${port}`;
    const server = await startServer({ args: ["--public-url", url] });
    const nginx = await startNginx(port, server.url, change);
    try {
      const { agent } = await createTeam(server);
      await page.goto(url);
      await page.getByLabel("Email").fill(OWNER.email);
      await page.getByLabel("Password").fill(OWNER.password);
      const opened = page.waitForEvent("websocket");
      await page.getByRole("button", { name: "Sign in", exact: true }).click();
      const heard = (await opened).waitForEvent("framereceived", ({ payload }) => payload.includes("Add a cart"));

      // As JSON, this is larger than nginx accepts by default.
      const input = `# Add a cart${"\n".repeat(600_000)}One step.`;
      const env = { ...agent.env, COUNTERSIGN_URL: url, NODE_EXTRA_CA_CERTS: nginx.certificate };
      const waiting = runCli(["plan", "submit", "-", "--wait", "--json"], { env, input, cwd: server.dataDir });
      await heard;
      await expect(page.getByRole("link", { name: "Add a cart" }).first()).toBeVisible();

      const [review] = (await agent.api.review.list.query({})).items;
      await page.getByRole("link", { name: "Add a cart" }).first().click();
      await page.getByRole("button", { name: "Approve", exact: true }).click();
      const { code, stdout } = await waiting;
      expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 0, state: "approved", id: review.id });
    } finally {
      await Promise.all([nginx.stop(), server.stop()]);
    }
  });
}
