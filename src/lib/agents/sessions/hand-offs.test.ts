import fc from "fast-check";
import { expect, test } from "vitest";
import { agentOf, givenFor, timeOf } from "@/lib/platform/events/given";
import { CHAIN_ROLES, type ChainRole } from "@/lib/platform/workflow/role-chain";
import { handOffDecider, standingAfter } from "./hand-offs";

const given = givenFor(handOffDecider, agentOf("ada"));

const handTo = (to: string, fields = {}) => ({ to, noteRef: null, ...fields });
const recorded = (from: ChainRole, to: ChainRole) => ({ type: "handoff.recorded", from, to, noteRef: null }) as const;
/** The hand-offs that take a task from the project manager through these roles. */
const through = (...roles: ChainRole[]) =>
  roles.map((to, index) => recorded(roles[index - 1] ?? "project-manager", to));

test("a hand-off comes from whoever has the task, who at first is the project manager", () => {
  given([])
    .when(handTo("architect"))
    .thenEvents([recorded("project-manager", "architect")])
    .thenState({ steps: [{ to: "architect", at: timeOf(1), userId: "ada" }] });
});

test("a role's name can have capitals, spaces and underscores", () => {
  given([])
    .when(handTo(" gate_reviewer", { from: "Project Manager" }))
    .thenEvents([recorded("project-manager", "gate-reviewer")]);
});

test("a repeat does nothing, unless its note differs", () => {
  given(through("architect")).when(handTo("architect")).thenNothing();
  given(through("architect"))
    .when(handTo("architect", { noteRef: "note" }))
    .thenRefused("conflict");
});

test("only the role that has the task hands it on", () => {
  given(through("architect"))
    .when(handTo("reviewer", { from: "coder" }))
    .thenRefused("conflict", "The task is with architect, who can hand it to coder.");
});

test("a tool role or an unknown role takes no hand-off", () => {
  given([]).when(handTo("translator")).thenRefused("invalid", "is a tool role");
  given([]).when(handTo("tester")).thenRefused("invalid", "A role is");
});

test("a task takes 500 hand-offs at most", () => {
  const detours = through(...Array(250).fill(["gate-reviewer", "project-manager"]).flat());
  given(detours.slice(0, -1)).when(handTo("project-manager")).thenEvents(detours.slice(-1));
  given(detours).when(handTo("architect")).thenRefused("invalid", "500 hand-offs at most");
});

test("a hand-off is taken exactly when it was offered, and coded work returns to the manager only through review", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...CHAIN_ROLES), { maxLength: 80, size: "max" }), (roles) => {
      const taken: ChainRole[] = [];
      for (const to of roles) {
        const history = through(...taken);
        const { holder, next } = standingAfter(history);
        if (to === holder) continue;
        const outcome = given(history).when(handTo(to));
        if (next.includes(to)) {
          outcome.thenEvents([recorded(holder, to)]);
          taken.push(to);
        } else outcome.thenRefused("conflict", `The task is with ${holder}`);
      }
      expect(taken.join(" ")).not.toMatch(/coder (?!reviewer)|manager architect project/);
    }),
    { seed: 1, numRuns: 40 },
  );
});
