import fc from "fast-check";
import { expect, test } from "vitest";
import { SESSION_REPORTS, sessionDecider } from "./decider";
import { activityOf, HEARTBEAT_INTERVAL_MS } from "./session";

const actor = { kind: "agent", userId: "owner", tokenId: "token" } as const;
const MINUTE = 60_000;

function play(reports: [report: string, time: number, machineTime?: number][]) {
  let session = null;
  const events = reports.flatMap(([report, time, machineTime]) => {
    const metadata = { id: "session", actor, at: new Date(time).toISOString(), position: 0 };
    const command = { type: "report", report, detailsRef: "details", taskId: null, at: metadata.at, machineTime };
    const decided = sessionDecider.decide(session, command, metadata);
    session = decided.reduce((state, event) => sessionDecider.evolve(state, event, metadata), session);
    return decided;
  });
  return { session, events };
}

test("after any history, a session that has vanished or fallen silent does not look busy", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...SESSION_REPORTS)), (reports) => {
      const history = ["started", ...reports].map((report) => [report, 0]);
      expect(activityOf(play(history).session, 11 * MINUTE)).not.toBe("working");
      expect(["completed", "failed"]).toContain(activityOf(play([...history, ["vanished", 0]]).session, 0));
      expect(activityOf(play([...history, ["prompted", 0]]).session, MINUTE)).toBe("working");
    }),
    { seed: 1 },
  );
});

test("the last thing that happened decides the status, in whatever order the hooks' reports arrive", () => {
  const ENDINGS = [
    [["prompted"], "working"],
    [["prompted", "stopped"], "idle"],
    [["prompted", "failed"], "failed"],
    [["prompted", "stopped", "ended"], "completed"],
    [["prompted", "ended"], "completed"],
  ] as const;
  const arrivals = fc.tuple(fc.nat(3), fc.constantFrom(...ENDINGS)).chain(([turns, [ending, expected]]) => {
    const history = ["started", ...Array(turns).fill(["prompted", "stopped"]).flat(), ...ending];
    const reports = history.map((report, index) => [report, 0, MINUTE + index * 100]);
    return fc.tuple(fc.shuffledSubarray(reports, { minLength: reports.length }), fc.constant(expected));
  });
  fc.assert(
    fc.property(arrivals, ([reports, expected]) => {
      expect(activityOf(play(reports).session, 0)).toBe(expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a session still follows its hooks after its machine's clock is set back", () => {
  const { session } = play([
    ["stopped", 0, 60 * MINUTE],
    ["prompted", 0, MINUTE],
  ]);
  expect(activityOf(session, 0)).toBe("working");
});

test("an hour of signs of life keeps a session working, with few events", () => {
  const signs = Array.from({ length: 3600 }, (_, second) => ["alive", second * 1000]);
  const { session, events } = play([["prompted", 0], ...signs]);
  expect(activityOf(session, 60 * MINUTE)).toBe("working");
  expect(events.length).toBeLessThanOrEqual(2 + (60 * MINUTE) / HEARTBEAT_INTERVAL_MS);
});
