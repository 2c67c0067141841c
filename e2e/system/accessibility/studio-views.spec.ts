import { expect, PHONE, test } from "../../support/browser";
import { eventually } from "../../support/eventually";
import { faultsOf } from "../../support/faults";
import { studioOf } from "../../support/harness";
import { connectSampleHarness } from "../../support/sample-harness";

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

test("every view of the Studio is accessible and fits a dark 360 px phone", async ({ team, machine, open }) => {
  await connectSampleHarness(machine, team);
  await eventually(() => studioOf(team).scanOf(machine.repository));
  const home = `/projects/${team.projectId}/harness`;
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
});
