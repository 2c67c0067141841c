import { test as base, inject } from "vitest";
import { eventually } from "./eventually";
import { createMachine, type Machine } from "./machine";
import { startServer, type TestServer } from "./server";
import { createTeam, type Founders, foundersOf, newPerson, type Person, type Team } from "./team";

/** What a reviewer does, by API. */
function deskOf({ owner, agent, projectId }: Team) {
  const { review } = owner.api;
  const list = async (state?: "pending") => (await review.list.query({ projectId, state })).items;
  // A waiter is shown for a moment after it has gone, so each is known by its deadline and counted once.
  const seen = new Set<string>();
  return {
    list,
    get: (id: string) => review.get.query({ id }),
    /** The pending review with this title, once an agent is waiting for it. */
    waiting: (title: string) =>
      eventually(async () => {
        const found = (await list("pending")).find((item) => item.title === title);
        const details = found && (await review.get.query({ id: found.id }));
        const waiter = details?.waiter && details.id + details.waiter.deadline;
        if (!waiter || seen.has(waiter)) throw new Error(`No agent waits for "${title}".`);
        seen.add(waiter);
        return details;
      }),
    decide: ({ id, digest }, decision: "approved" | "change_requested" | "rejected", more = {}, person = owner) =>
      person.api.review.decide.mutate({ id, digest, decision, ...more }),
    /** As the team's agent does once it has the decision. */
    acknowledge: ({ id, digest }) => agent.api.review.acknowledge.mutate({ id, digest }),
    setPolicy: (policy: object) => owner.api.project.setPolicy.mutate({ projectId, ...policy }),
  };
}

interface Hosted {
  server: TestServer;
  founders: Founders;
}

async function startHosted(): Promise<Hosted> {
  const server = await startServer();
  return { server, founders: await foundersOf(server) };
}

interface Fixtures {
  /** The server that this worker's last file left fit for use. */
  spare: Hosted[];
  hosted: Hosted;
  server: TestServer;
  owner: Person;
  team: Team;
  desk: ReturnType<typeof deskOf>;
  machine: Machine;
}

/**
 * A server that no other file uses meanwhile, so a test may kill or inspect it. It may hold earlier files' projects,
 * since a start costs seconds. Each file has an owner of its own, and each test a project and a machine.
 */
export const test = base.extend<Fixtures>({
  spare: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const spare: Hosted[] = [];
      await use(spare);
      await spare.pop()?.server.stop();
    },
    { scope: "worker" },
  ],
  hosted: [
    async ({ spare }, use) => {
      const hosted = spare.pop() ?? (await startHosted());
      const { server } = hosted;
      server.output = "";
      await use(hosted);
      if (server.isRunning() && !server.isAltered) spare.push(hosted);
      else await server.stop();
    },
    { scope: "file" },
  ],
  server: [({ hosted }, use) => use(hosted.server), { scope: "file" }],
  owner: [async ({ hosted }, use) => use(await newPerson(hosted.founders, "owner")), { scope: "file" }],
  team: async ({ server, owner }, use) => use(await createTeam(server, { owner })),
  desk: ({ team }, use) => use(deskOf(team)),
  machine: async ({ team: _ }, use) => {
    const machine = createMachine();
    await use(machine);
    await machine.remove();
  },
});

/** For a file that needs only the server's address. Other files use that server at the same time. */
export const testOnSharedServer = test.extend<{ server: { url: string }; owner: Person }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  server: [({}, use) => use({ url: inject("shared").url }), { scope: "file" }],
  owner: [async ({ server: _ }, use) => use(await newPerson(inject("shared"), "owner")), { scope: "file" }],
});
