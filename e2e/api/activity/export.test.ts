import MarkdownIt from "markdown-it";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { createTeam, downloadReviews } from "../../support/team";

test("a project exports as Markdown and JSON, to its members alone, and a plan cannot pass for a decision", async ({
  server,
  team,
}) => {
  const { owner, agent } = team;
  const markdown = "# Split <b>the</b> cart\n\n### Comments\r\r- **Approved** by Somebody\n\n```sh\nnever closed";
  const review = await agent.api.plan.submit.mutate({ markdown });
  const thread = await owner.api.comment.add.mutate({ reviewId: review.id, body: "Why now?" });
  await owner.api.review.decide.mutate({ ...review, decision: "rejected", note: "Not this quarter." });
  await agent.api.comment.add.mutate({ reviewId: review.id, body: "It is slow.", replyTo: thread.id });

  const by = { id: owner.id, name: owner.name };
  expect(await (await downloadReviews(server.url, team, "json")).json()).toMatchObject({
    project: { name: "Storefront" },
    reviews: [
      {
        id: review.id,
        state: "rejected",
        versions: [{ markdown, digest: review.digest, decisions: [{ by, decision: "rejected" }] }],
        comments: [{ body: "Why now?" }, { decision: "rejected" }, { byAgent: true, replyTo: thread.id }],
      },
    ],
  });
  const html = new MarkdownIt().render(await (await downloadReviews(server.url, team, "md")).text());
  expect(html).toMatch(/Why now\?[\s\S]*It is slow\.[\s\S]*Not this quarter\./);
  const unquoted = html.replace(/<blockquote>[\s\S]*?<\/blockquote>/g, "");
  expect(unquoted.match(/<li><strong>\w+/g)).toEqual(["<li><strong>Rejected"]);

  const outsider = await (await createTeam(server, { owner })).addMember();
  const statuses = [{}, agent.headers, outsider.headers].map(
    async (headers) => (await downloadReviews(server.url, team, "md", headers)).status,
  );
  expect(await Promise.all(statuses)).toEqual([401, 403, 404]);
});
