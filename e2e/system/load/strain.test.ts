import { expect, test } from "vitest";
import { startServer } from "../../support/server";
import { createTeam, listen } from "../../support/team";

test("a client that never reads is dropped, and holds up nobody", async ({ onTestFinished }) => {
  const server = await startServer();
  onTestFinished(server.stop);
  const { owner, agent } = await createTeam(server);
  const { id: reviewId } = await agent.api.plan.submit.mutate({ markdown: "# Busy" });
  const [stuck, reading] = [await listen(server.url, owner.headers), await listen(server.url, owner.headers)];
  let present = [];
  reading.socket.on("presence", (_id, people) => {
    present = people;
  });
  reading.socket.emit("view", reviewId, false);
  stuck.socket.emit("view", reviewId, true);
  const isStuckThere = () => present.some(({ typing }) => typing);
  await expect.poll(isStuckThere).toBe(true);

  stuck.socket.io.engine.transport.ws.pause();
  let written = 0;
  // The system's own buffers take several megabytes first.
  while (isStuckThere() && written < 500)
    await agent.api.comment.add.mutate({ reviewId, body: `${++written}`.padEnd(64_000, ".") });
  expect(isStuckThere()).toBe(false);
  await expect.poll(() => reading.changes.flatMap(({ comments }) => comments).length).toBe(written);
  for (const { socket } of [stuck, reading]) socket.close();
});
