import { expect, test } from "../../support/browser";
import { button, regionOf } from "../../support/review-page";

test("a plan shows its request, which its owner removes, and a reviewer attaches it to its task", async ({
  team: { agent, owner, projectId, addMember },
  open,
}) => {
  await owner.api.task.create.mutate({ projectId, title: "Shoppers need a cart" });
  const request = [{ text: "Add a <b>cart</b>\u202E" }, { question: "Which store?", text: "Redis" }];
  const { id } = await agent.api.plan.submit.mutate({ markdown: "# Add a cart", request });
  const [own, other] = [await open(owner, `/reviews/${id}`), await open(await addMember(), `/reviews/${id}`)];
  await expect(regionOf(other, "Request")).toContainText(/from Project Owner1 answerAdd a <b>cart<\/b>.*202E/);
  await regionOf(other, "Request").click();
  await expect(regionOf(other, "Request")).toContainText(/Which store\?.*answeredRedis/);
  await expect(button(other, "Remove")).toBeHidden();

  await button(other, "Attach to another").click();
  await other.getByRole("radio", { name: "#1 Shoppers need a cart" }).check();
  await expect(other.getByRole("dialog")).toContainText("archived as a duplicate");
  await other.route("**/api/trpc/review.attach", (route) => route.fetch().then(() => route.abort()));
  await button(other, "Attach").click();
  await expect(other.getByRole("dialog")).toBeHidden();
  await expect(regionOf(own, "Details")).toContainText("#1 Shoppers need a cart");

  await regionOf(own, "Request").click();
  await button(own, "Remove").click();
  await own.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(other.getByText("The request has been removed.")).toBeVisible();
  await expect(other.getByText("Redis")).toBeHidden();
});
