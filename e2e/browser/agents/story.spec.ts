// The product's main job, with nothing simulated but the model.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../../support/browser";
import { createMachine } from "../../support/machine";
import { presentPlan } from "../../support/model";
import { startServer } from "../../support/server";

test("a real Claude Code plan is sent back, revised and approved in the browser", async ({ page }) => {
  const server = await startServer({ admin: false });
  const machine = createMachine();
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  try {
    await page.goto(server.setupLink);
    const account = {
      "Your name": "Owner",
      Email: "owner@example.com",
      Password: "owner-password",
      "Project name": "Storefront",
    };
    for (const [label, value] of Object.entries(account)) await page.getByLabel(label, { exact: true }).fill(value);
    await press("Create account");
    await expect(page.getByText(`countersign connect ${server.url}`)).toBeVisible();

    const connecting = machine.startCli("connect", server.url, "--plan-mode");
    await page.goto(await connecting.said(/http\S+/));
    await expect(page.getByText(await connecting.said(/\w{4}-\w{4}-\w{4}/))).toBeVisible();
    await press("Connect");
    expect((await connecting.done).code).toBe(0);
    await page.getByRole("link", { name: /inbox/i }).click();
    await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();

    const greeting = join(machine.repository, "greeting.txt");
    const claude = await machine.claude({
      script: [
        ...presentPlan("# Add a greeting\n\nWrite greeting.txt in English.\n"),
        ...presentPlan("# Add a greeting\n\nWrite greeting.txt in French.\n"),
        { tool: "Write", input: { file_path: greeting, content: "Bonjour\n" } },
      ],
    });
    const turn = claude.ask("Plan a greeting.");
    await page.getByRole("link", { name: /Add a greeting/ }).click();
    await expect(page.getByText("Write greeting.txt in English.")).toBeVisible();
    const reviewUrl = page.url();

    await page.getByLabel("Comment", { exact: true }).fill("Please greet in French.");
    await press("Request changes");
    await expect(page.getByText("Version 2 is new")).toBeVisible();
    expect(claude.model.requests[2].news).toContain("Please greet in French.");
    expect(existsSync(greeting)).toBe(false);

    // The address that the waiting terminal shows.
    await page.goto(machine.hooks("PreToolUse")[0].hooks[0].statusMessage.match(/http\S+/)[0]);
    expect(page.url()).toContain(reviewUrl);
    await press("Approve");
    await turn;
    expect(machine.read("greeting.txt")).toBe("Bonjour\n");
    await expect(page.getByText(/The agent has the decision.*“Accept edits”/)).toBeVisible();

    await page.goto(`${server.url}/account`);
    await page.getByLabel("Set no mode").click();
    await expect(page.getByText("Saved")).toBeVisible();
    await page.reload();
    await expect(page.getByLabel("Set no mode")).toBeChecked();
  } finally {
    await machine.remove();
    await server.stop();
  }
});
