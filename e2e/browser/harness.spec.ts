import { expect, PHONE, test } from "../support/browser";
import { faultsOf } from "../support/faults";
import { agentFile, commitAll, installVcm, vcmLike } from "../support/harness";
import { createMachine } from "../support/machine";
import { unpack } from "../support/packs";

const WIDE = "wide".repeat(30);
const SECURITY = ".claude/agents/security.md";

/** Every view, and text that shows once it has loaded. */
const VIEWS = {
  "": "Needs attention",
  "/agents": "Core roles",
  "/skills": "vcm-long-running-validation",
  "/context": "Use yarn for packages.",
  "/docs": "The fixed harness expects it.",
  "/tools": "DB_PASSWORD",
  "/status": "differs from what VCM 0.6.0 installs",
  "/findings": "has no tool called",
  "/commit": "Look for holes",
  "/search?q=holes": "Look for",
  "/file?path=CLAUDE.md": "Managed by VCM",
  "/file?path=.mcp.json": "[masked:",
};

test("a harness is understood in the Studio, and follows an editor into every browser", async ({
  server,
  team,
  open,
}) => {
  test.slow();
  const machine = createMachine();
  try {
    const home = `/projects/${team.projectId}/harness`;
    const page = await open(team.owner, home);
    await expect(page.getByText("Connect a checkout")).toBeVisible();

    unpack(vcmLike("0.5.0", "Use pnpm for packages."), machine.repository);
    commitAll(machine, "Install VCM");
    machine.write(SECURITY, agentFile("security", "Look for holes. <example>Kept</example>", "tools: grep\n"));
    machine.write(`.claude/agents/${WIDE}.md`, agentFile(WIDE, WIDE, `model: ${WIDE}\n`));
    machine.write(".claude/rules/packages.md", "Use yarn for packages.\n");
    machine.write(
      ".mcp.json",
      JSON.stringify({ mcpServers: { db: { command: WIDE, env: { DB_PASSWORD: "swordfish" } } } }),
    );
    commitAll(machine, "Add our own");
    const PATH = installVcm(machine, "0.6.0", vcmLike("0.6.0", "The new rule."));
    await machine.connect({ env: { ...team.agent.env, PATH } });
    await expect(page.getByRole("link", { name: /Fixed harness VCM 0.5.0 Outdated/ })).toBeVisible();

    const phone = await open(await team.addMember(), home, {
      ...PHONE,
      viewport: { width: 360, height: 740 },
      colorScheme: "dark",
    });
    for (const [view, text] of Object.entries(VIEWS)) {
      await phone.goto(home + view);
      await expect(phone.getByRole("main").getByText(text).first(), view).toBeVisible();
      expect.soft(await faultsOf(phone), view).toEqual([]);
    }
    await phone.goto(`${home}/agents`);

    // From a search to a line, and from there to the rendered file.
    await page.keyboard.press("/");
    await page.keyboard.type("holes");
    await page.getByRole("link", { name: /Look for holes/ }).click();
    const content = page.getByRole("region", { name: "Content" });
    await expect(content.locator("[aria-current]")).toContainText("Look for holes.");
    await page.getByRole("button", { name: "Rendered" }).click();
    await expect(content.getByRole("paragraph")).toHaveText("Look for holes. <example>Kept</example>");
    await expect(page.getByRole("region", { name: "Findings" })).toContainText("write Grep");

    machine.write(SECURITY, agentFile("auditor", "Look for leaks."));
    await expect(content).toContainText("Look for leaks.");
    await expect(page.getByRole("region", { name: "Findings" })).toBeHidden();
    await expect(phone.getByRole("link", { name: /auditor/ })).toContainText("Modified");

    await server.kill();
    machine.write(SECURITY, agentFile("auditor", "Saved while the server was away."));
    await server.start();
    await expect(content).toContainText("Saved while the server was away.", { timeout: 20_000 });

    machine.addWorktree("feature");
    await page.getByLabel("Worktree").selectOption({ label: "feature (worktree) · Project Owner" });
    await expect(content).toContainText("Look for holes.");
    await page.getByRole("link", { name: "Agents", exact: true }).click();
    await page.waitForURL(/\/agents\?at=/);
    await page.reload();
    await expect(page.getByRole("link", { name: /^security/ })).toBeVisible();

    await machine.cli(["disconnect"]);
    await expect(page.getByText("This checkout is offline. You see its last scan")).toBeVisible();
    await expect(page.getByRole("link", { name: /^security/ })).toBeVisible();
  } finally {
    await machine.remove();
  }
});
