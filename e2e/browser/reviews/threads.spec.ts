import { expect, test } from "../../support/browser";
import { dragOver, highlighted, submit, thread } from "../../support/review-page";

const RUN = "Run the tests.";
const section = (name, command) => `## ${name}\n\n\`\`\`sh\n${command}\nmake check\n\`\`\`\n\n${RUN}\n\n`;

test("in a diff, threads and drafts stay on their own text", async ({ team, open }) => {
  const first = await submit(
    team,
    `# Migrate\n\n${section("Users", "copy")}${section("Prices", "convert")}## End\n\nTell sales.`,
  );
  const add = (body, quote, occurrence) =>
    team.owner.api.comment.add.mutate({ reviewId: first.id, body, quote, occurrence });
  await add("About users", RUN, 1);
  await add("About prices", RUN, 2);
  const page = await open(team.owner, first.path);
  await dragOver(page, "sales");
  await page.keyboard.press("c");
  await page.keyboard.type("Who?");

  await submit(team, `# Migrate\n\nBack up first.\n\n${section("Users", "copy --all")}## End\n\nTell sales today.`);
  await expect(thread(page, "About prices")).toContainText("Outdated");
  await expect(thread(page, "About users")).not.toContainText("Outdated");
  await expect.poll(() => highlighted(page)).toEqual([RUN]);
  // The first thread's quotation and the draft's both lead to a passage.
  await expect(page.getByRole("button", { name: "Show the passage" })).toHaveCount(2);
  await page.getByRole("button", { name: "Start thread" }).click();
  await expect.poll(() => highlighted(page)).toEqual([RUN, "sales"]);
});
