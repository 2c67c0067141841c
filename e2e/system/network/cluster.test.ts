import { beforeAll, describe, expect, test, vi } from "vitest";
import { type Cluster, startCluster } from "../../support/cluster";
import { createMachine } from "../../support/machine";
import { newDatabase, OWNER } from "../../support/server";
import { clientFor, createTeam, listen, postSignIn, refusalOf, type Team } from "../../support/team";

describe.runIf(process.env.TEST_DATABASE_URL)("two servers on one Postgres", () => {
  let cluster: Cluster;
  let team: Team;
  const urlOf = (index: number) => cluster.servers[index].url;
  const on = (index: number, { headers }) => clientFor(urlOf(index), headers);

  beforeAll(async () => {
    const database = await newDatabase();
    cluster = await startCluster(database.env.DATABASE_URL);
    team = await createTeam(cluster);
    return () => cluster.stop().then(database.drop);
  });

  test("an agent that waits on one is released by a decision on the other, and each tab hears of it once", async () => {
    const tab = await listen(urlOf(0), team.owner.headers);
    const review = await on(0, team.agent).plan.submit.mutate({ markdown: "# Across" });
    const waiting = on(0, team.agent).review.wait.mutate(review);
    await expect.poll(async () => (await on(1, team.owner).review.get.query(review)).waiter).not.toBeNull();
    await on(1, team.owner).review.decide.mutate({ ...review, decision: "approved" });
    expect((await waiting).state).toBe("approved");
    await expect
      .poll(() => tab.changes.flatMap(({ reviews }) => reviews.map(({ state }) => state)))
      .toEqual(["pending", "approved"]);
    tab.socket.close();
  });

  test("people see each other, and lose their sockets with their access", async () => {
    const member = await team.addMember();
    const agent = await team.addAgent(member);
    const { id } = await team.agent.api.plan.submit.mutate({ markdown: "# Together" });
    const [mine, theirs, connector] = [
      await listen(urlOf(0), team.owner.headers),
      await listen(urlOf(1), member.headers),
      await listen(urlOf(1), agent.headers),
    ];
    let present = [];
    mine.socket.on("presence", (_id, people) => {
      present = people;
    });
    mine.socket.emit("view", id, false);
    theirs.socket.emit("view", id, true);
    await expect
      .poll(() => present)
      .toEqual([
        { userId: team.owner.id, typing: false },
        { userId: member.id, typing: true },
      ]);

    const dropped = connector.next("disconnect");
    await on(0, team.owner).member.remove.mutate({ projectId: team.projectId, userId: member.id });
    await dropped;
    await expect.poll(() => present).toEqual([{ userId: team.owner.id, typing: false }]);
    expect((await refusalOf(on(1, agent).agent.whoami.query())).code).toBe("UNAUTHORIZED");
    for (const { socket } of [mine, theirs]) socket.close();
  });

  test("a connector that is attached to one answers through the other", async ({ onTestFinished }) => {
    const machine = createMachine();
    onTestFinished(machine.remove);
    await machine.connect({ env: { ...team.agent.env, COUNTERSIGN_URL: urlOf(0) } });
    const { checkout } = on(1, team.owner);
    const list = () => checkout.list.query({ projectId: team.projectId });
    await expect.poll(list).toMatchObject([{ online: true }]);
    const [{ id }] = await list();
    await checkout.rescan.mutate({ id });
    await machine.cli(["disconnect"]);
    await expect.poll(async () => (await list()).some(({ online }) => online)).toBe(false);
  });

  test("a rolling restart behind nginx loses no write, repeats none, and keeps an agent waiting", async ({
    onTestFinished,
  }) => {
    const machine = createMachine();
    onTestFinished(machine.remove);
    const submitted = machine.cli(["plan", "submit", "-", "--wait", "--json"], {
      env: team.agent.env,
      input: "# Rolling",
    });
    const find = async () => (await team.owner.api.review.list.query()).items.find(({ title }) => title === "Rolling");
    await expect.poll(find).toBeDefined();
    const review = await find();

    let isRolling = true;
    let written = 0;
    const writing = (async () => {
      while (isRolling) {
        const comment = { reviewId: review.id, body: "Hello", requestId: `${++written}` };
        // A connection that the system had accepted just as its server closed is reset.
        await vi.waitFor(() => team.owner.api.comment.add.mutate(comment), 15_000);
      }
    })();
    for (const server of cluster.servers) {
      await server.kill("SIGTERM");
      await server.start();
    }
    isRolling = false;
    await writing;
    expect((await team.owner.api.review.get.query(review)).comments).toHaveLength(written);
    await team.owner.api.review.decide.mutate({ ...review, decision: "approved" });
    expect(JSON.parse((await submitted).stdout).state).toBe("approved");
  });

  test("failed sign-ins on one count on the other", async () => {
    await Promise.all(
      Array.from({ length: 30 }, () => postSignIn(urlOf(0), { email: "not-an-address", password: "wrong" })),
    );
    await expect.poll(async () => (await postSignIn(urlOf(1), OWNER)).status).toBe(429);
  });
});
