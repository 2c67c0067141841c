import { test as base, inject } from "vitest";
import { eventually } from "./eventually";
import { createMachine, type Machine } from "./machine";
import { OWNER, startServer, type TestServer } from "./server";
import { createTeam, newPerson, type Person, signIn, type Team } from "./team";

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

interface Fixtures {
  server: TestServer;
  owner: Person;
  team: Team;
  desk: ReturnType<typeof deskOf>;
  machine: Machine;
}

/** One server for the file; a project and a machine for each test. */
export const test = base.extend<Fixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "file" },
  ],
  owner: [async ({ server }, use) => use(await signIn(server.url, OWNER)), { scope: "file" }],
  team: async ({ server, owner }, use) => use(await createTeam(server, { owner })),
  desk: ({ team }, use) => use(deskOf(team)),
  machine: async ({ team: _ }, use) => {
    const machine = createMachine();
    await use(machine);
    await machine.remove();
  },
});

/** For a file that needs only the server's address, and so saves a start. Its owner is still its own. */
export const testOnSharedServer = test.extend<{ server: { url: string }; owner: Person }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  server: [({}, use) => use({ url: inject("shared").url }), { scope: "file" }],
  owner: [async ({ server: _ }, use) => use(await newPerson(inject("shared"), "owner")), { scope: "file" }],
});
