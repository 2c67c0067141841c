// Takes the pictures of docs/getting-started.md from the built product: node scripts/drive.mjs e2e/docs/screenshots.ts
import { chromium, type Page } from "@playwright/test";
// Next.js installs this.
import sharp from "sharp";
import { launchOptions } from "../../scripts/chromium.mjs";
import { cookiesOf, PHONE } from "../support/browser";
import { button, dragOver, thread } from "../support/review-page";
import { OWNER, startServer } from "../support/server";
import { createTeam, newPerson, signIn } from "../support/team";

const FIRST_VERSION = `# Make checkout retries idempotent

A payment that times out is retried by the browser, and can be charged twice. Give each attempt a key, and let the
database refuse the second one.

## Steps

1. Reproduce the double charge in \`tests/checkout.test.ts\`.
2. Add a unique \`attempt_key\` to \`src/db/payments.ts\`.
3. Return the stored result when a key is seen again.
4. Expire keys after 24 hours.

## Acceptance

\`\`\`sh
npm test
\`\`\`
`;
const SECOND_VERSION = FIRST_VERSION.replace(
  "after 24 hours.",
  "after 7 days.\n5. Test a retry that arrives three days late.",
);
const OTHER_PLANS = {
  "search-paging": "# Page search results with a cursor\n\nReplace the offset with a cursor, and test both ends.",
  "image-sizes": "# Serve product images in three sizes\n\nResize on upload, and test the smallest size.",
};

async function save(page: Page, name: string) {
  await page.evaluate(() => {
    for (const element of document.querySelectorAll("*")) element.scrollTop = 0;
  });
  const picture = await page.screenshot({ animations: "disabled" });
  await sharp(picture).png({ palette: true, colours: 128, dither: 0, effort: 10 }).toFile(`docs/images/${name}.png`);
}

const server = await startServer();
const browser = await chromium.launch(launchOptions());
try {
  const first = await createTeam(server, { owner: await signIn(server.url, OWNER) });
  const owner = await newPerson({ ...server, projectId: first.projectId, headers: first.owner.headers }, "Team Lead");
  const team = await createTeam(server, { owner });
  const teammate = await team.addAgent(await team.addMember("Search Developer"));

  async function submit({ api }: typeof teammate, branch: string, markdown: string) {
    const target = { machine: "laptop", repository: "/src/storefront", worktree: "/src/storefront", branch };
    const { id, digest } = await api.plan.submit.mutate({ markdown, sessionId: branch, target });
    // The wait is cut short when the server stops.
    const outcome = api.review.wait.mutate({ id, digest, waitMs: 50_000 }).catch(() => null);
    return { id, digest, outcome };
  }
  async function open(path: string, options: object) {
    const context = await browser.newContext({ baseURL: server.url, ...options });
    await context.addCookies(cookiesOf(owner, server.url));
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }

  for (const [branch, markdown] of Object.entries(OTHER_PLANS)) await submit(teammate, branch, markdown);
  const { id, digest, outcome } = await submit(team.agent, "fix/retries", FIRST_VERSION);

  const page = await open("/", { viewport: { width: 1280, height: 340 } });
  const row = page.getByRole("link", { name: /Make checkout retries/ });
  await row.waitFor();
  await save(page, "inbox");

  await page.setViewportSize({ width: 1280, height: 720 });
  await row.click();
  await dragOver(page, "Expire keys after 24 hours");
  await page.keyboard.press("c");
  await page.keyboard.type("The payment provider retries for up to three days. Keep the keys for a week.");
  await button(page, "Start thread").click();
  await thread(page, "three days").getByRole("button", { name: "Resolve" }).waitFor();
  await save(page, "comment");

  await button(page, "Request changes").click();
  await outcome;
  await team.agent.api.review.acknowledge.mutate({ id, digest });
  await submit(team.agent, "fix/retries", SECOND_VERSION);
  await page.getByText("three days late").waitFor();
  await page.getByText("The agent is waiting").waitFor();
  await button(page, "Approve").click({ trial: true });
  await page.mouse.move(0, 0);
  await save(page, "revision");

  const phone = await open(`/reviews/${id}?version=2`, PHONE);
  await button(phone, "Approve").click({ trial: true });
  await save(phone, "phone");
} finally {
  await browser.close();
  await server.stop();
}
