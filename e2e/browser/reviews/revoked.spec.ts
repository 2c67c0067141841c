import { expect, test } from "../../support/browser";
import { submit } from "../../support/review-page";

test("an approved plan says so when its task is cancelled", async ({ team, open }) => {
  const { id, digest, taskId, path } = await submit(team, "# Add a cart");
  await team.owner.api.review.decide.mutate({ id, digest, decision: "approved" });
  await team.agent.api.review.acknowledge.mutate({ id, digest });
  const page = await open(team.owner, path);
  const status = page.getByRole("region", { name: "Status" });
  await expect(status).toContainText("The agent has the decision");
  await expect(status).not.toContainText("no longer valid");
  await team.owner.api.task.move.mutate({ id: taskId, to: "cancelled" });
  await expect(status).toContainText("The approval is no longer valid");
});
