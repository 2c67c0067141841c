import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { listen } from "../../support/team";

test("200 comments from 20 people at once are all kept, in one order for all", async ({ server, team, desk }) => {
  const people = await Promise.all(Array.from({ length: 20 }, (_, index) => team.addMember(`Reviewer ${index}`)));
  const review = await team.agent.api.plan.submit.mutate({ markdown: "# Add a cart" });
  const tabs = await Promise.all(people.slice(0, 3).map(({ headers }) => listen(server.url, headers)));
  const { position } = (await people[0].api.account.me.query()).projects[0];
  await Promise.all(
    people.flatMap(({ api }, person) =>
      Array.from({ length: 10 }, (_, index) =>
        api.comment.add.mutate({ reviewId: review.id, body: `${person}.${index}` }),
      ),
    ),
  );

  const stored = (await desk.get(review.id)).comments.map(({ body }) => body);
  expect(new Set(stored).size).toBe(200);
  for (const { changes } of tabs)
    await expect
      .poll(() => [...new Set(changes.flatMap(({ comments }) => comments.map(({ body }) => body)))])
      .toEqual(stored);
  const missed = await tabs[0].socket.emitWithAck("catchUp", team.projectId, position + 150);
  expect(missed.comments.map(({ body }) => body)).toEqual(stored.slice(150));
  for (const { socket } of tabs) socket.close();
  expect((await server.operate("verify")).code).toBe(0);
});
