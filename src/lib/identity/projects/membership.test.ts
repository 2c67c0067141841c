import { describe, expect, test } from "vitest";
import { givenFor } from "@/lib/platform/events/given";
import { membershipDecider } from "./membership";
import type { Role } from "./roles";

const given = givenFor(membershipDecider);

const userId = "grace";
const added = (role: Role) => ({ type: "member.added", userId, role }) as const;
const removed = { type: "member.removed", userId, role: null } as const;
const erased = { type: "member.erased", userId, role: null } as const;
const add = (role: Role) => ({ type: "add", userId, role }) as const;
const change = (role: Role | null, ownerCount = 1) => ({ type: "change", role, ownerCount }) as const;

describe("adding", () => {
  test("a newcomer and a former member can be added", () => {
    for (const history of [[], [added("owner"), removed]]) {
      given(history)
        .when(add("viewer"))
        .thenEvents([added("viewer")])
        .thenState({ role: "viewer" });
    }
  });

  test("a member cannot be added again, which would change their role", () => {
    given([added("viewer")])
      .when(add("owner"))
      .thenRefused("conflict", "a member of the project already");
  });
});

describe("changing a role", () => {
  test("a new role is recorded, and the same one is not", () => {
    given([added("viewer")])
      .when(change("reviewer"))
      .thenEvents([{ type: "member.role_set", userId, role: "reviewer" }]);
    given([added("owner")])
      .when(change("owner"))
      .thenNothing();
  });

  test("no role removes the member", () => {
    given([added("viewer")])
      .when(change(null))
      .thenEvents([removed])
      .thenState({ userId, role: null });
  });

  test.for(["reviewer", null] as const)("an owner takes the role %s only if another owner is left", (role) => {
    given([added("owner")])
      .when(change(role, 1))
      .thenRefused("conflict", "needs an owner");
    given([added("owner")])
      .when(change(role, 2))
      .thenState({ role });
  });

  test("only a member has a role to change", () => {
    given([]).when(change("viewer")).thenRefused("not_found");
    given([added("viewer"), removed])
      .when(change("viewer"))
      .thenRefused("not_found");
  });
});

describe("erasing", () => {
  const former = [added("viewer"), removed];

  test("a former member gets a pseudonym, once", () => {
    given(former)
      .when({ type: "erase" })
      .thenEvents([erased])
      .thenState({ erased: true, pseudonyms: ["erased-3"] });
    given([...former, erased])
      .when({ type: "erase" })
      .thenNothing();
  });

  test("somebody who was never a member cannot be erased", () => {
    given([]).when({ type: "erase" }).thenRefused("not_found");
  });

  test("somebody who returns is shown again, and a second erasure gives a second pseudonym", () => {
    const returned = given([...former, erased]).when(add("viewer"));
    expect(returned.state()).toEqual({ userId, role: "viewer", pseudonyms: ["erased-3"] });
    given([...returned.history(), removed])
      .when({ type: "erase" })
      .thenState({ pseudonyms: ["erased-3", "erased-6"] });
  });
});
