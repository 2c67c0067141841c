import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, startServer } from "../support/server";
import { createTeam, listen } from "../support/team";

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

test.runIf(!process.env.TEST_DATABASE_URL)(
  "a full disk refuses writes and loses none that it acknowledged",
  async ({ skip, onTestFinished }) => {
    const disk = scratchFolder();
    onTestFinished(() => rmSync(disk, { recursive: true }));
    if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=96m", "tmpfs", disk]).status !== 0)
      skip("Making a small disk needs root on Linux.");
    onTestFinished(() => void spawnSync("umount", ["--lazy", disk]));
    const server = await startServer({ dataDir: join(disk, "data") });
    onTestFinished(server.stop);
    const { agent } = await createTeam(server);

    const ballast = join(disk, "ballast");
    expect(() => writeFileSync(ballast, Buffer.alloc(96 << 20))).toThrow("ENOSPC");
    const acknowledged = [];
    const submit = async () =>
      acknowledged.push((await agent.api.plan.submit.mutate({ markdown: randomBytes(50_000).toString("base64") })).id);
    async function submitUntilRefused() {
      while (acknowledged.length < 1_000) await submit();
    }
    await expect(submitUntilRefused()).rejects.toThrow("disk is full");

    rmSync(ballast);
    await submit();
    await server.kill("SIGKILL");
    await server.start();
    const { items } = await agent.api.review.list.query();
    expect(items.map(({ id }) => id).sort()).toEqual(acknowledged.sort());
    expect((await server.operate("verify")).code).toBe(0);
  },
);
