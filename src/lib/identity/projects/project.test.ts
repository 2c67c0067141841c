import { describe, expect, test } from "vitest";
import { givenFor } from "@/lib/platform/events/given";
import { DEFAULT_POLICY, type Policy } from "./policy";
import { projectDecider } from "./project";

const given = givenFor(projectDecider);

const created = { type: "project.created", nameRef: "shop", policy: DEFAULT_POLICY } as const;

test("a project starts with the default policy", () => {
  given([])
    .when({ type: "create", nameRef: "shop" })
    .thenEvents([created])
    .thenState({ nameRef: "shop", policy: DEFAULT_POLICY });
});

test("a new name is recorded, and the same one is not", () => {
  given([created])
    .when({ type: "rename", nameRef: "store" })
    .thenEvents([{ type: "project.renamed", nameRef: "store" }])
    .thenState({ nameRef: "store" });
  given([created]).when({ type: "rename", nameRef: "shop" }).thenNothing();
});

describe("the policy", () => {
  const changes = { approvals: 3 };
  const policy = { ...DEFAULT_POLICY, ...changes };

  test("a change records the whole policy", () => {
    given([created])
      .when({ type: "setPolicy", changes })
      .thenEvents([{ type: "project.policy_set", policy }])
      .thenState({ policy });
  });

  test("a change that leaves it as it is does nothing", () => {
    given([{ ...created, policy }])
      .when({ type: "setPolicy", changes })
      .thenNothing();
  });

  test("one that was stored with fewer fields takes the defaults of the others", () => {
    expect(given([{ ...created, policy: changes as Policy }]).state()?.policy).toEqual(policy);
  });
});

describe("settings", () => {
  test("those for tasks", () => {
    const settings = { acceptanceRef: "commands", idleDays: null };
    given([created])
      .when({ type: "setTaskSettings", settings })
      .thenEvents([{ type: "project.task_settings_set", ...settings }])
      .thenState({ tasks: settings });
  });

  test.for(["repository", null])("the target of issue drafts, set to %s", (repositoryRef) => {
    given([created])
      .when({ type: "setFeedbackTarget", repositoryRef })
      .thenEvents([{ type: "project.feedback_target_set", repositoryRef }])
      .thenState({ feedbackTargetRef: repositoryRef });
  });

  test("the Engineer's", () => {
    const launch = { model: "sonnet", effort: null };
    given([created])
      .when({ type: "setEngineer", launch })
      .thenEvents([{ type: "project.engineer_set", launch }])
      .thenState({ engineer: launch });
  });

  test("an answer to the set-up interview", () => {
    const answer = { question: "mode", interviewRef: "answers" };
    given([created])
      .when({ type: "answerSetup", ...answer })
      .thenEvents([{ type: "project.setup_answered", ...answer }])
      .thenState({ interviewRef: "answers" });
  });
});

test("a change of access is logged, and leaves the project as it is", () => {
  const event = { type: "token.created", tokenId: "token", nameRef: "laptop" } as const;
  const { state } = given([created]).when({ type: "recordAccess", event }).thenEvents([event]);
  expect(state()).toEqual(given([created]).state());
});

describe("repositories", () => {
  const details = (rootKey: string | null, remoteKey: string | null) => ({ rootKey, remoteKey, remoteRef: null });
  const see = (keys: ReturnType<typeof details>) =>
    ({ type: "seeRepository", id: "new", nameRef: "new", ...keys }) as const;
  const added = (id: string, keys: ReturnType<typeof details>) =>
    ({ type: "repository.added", repositoryId: id, nameRef: id, ...keys }) as const;
  const [origin, fork] = [details("root", "origin"), details("root", "fork")];
  const both = [created, added("origin", origin), added("fork", fork)];
  const joined = { type: "repository.joined", repositoryId: "fork", intoId: "origin", nameRef: "fork" } as const;

  test("another remote is another repository, and a known one is not added again", () => {
    const known = given([created, added("origin", origin)]);
    known.when(see(fork)).thenEvents([added("new", fork)]);
    known.when(see(origin)).thenNothing();
  });

  test("a full clone identifies a repository that was seen as a shallow one, which keeps its name", () => {
    given([created, added("shallow", details(null, "origin"))])
      .when(see(origin))
      .thenEvents([{ ...added("shallow", origin), type: "repository.identified" }])
      .thenState({ repositories: [{ id: "shallow", rootKey: "root" }] });
  });

  test("a project takes 1,000 at most", () => {
    const many = Array.from({ length: 1_000 }, (_, index) => added(`${index}`, details(`${index}`, null)));
    given([created, ...many])
      .when(see(origin))
      .thenRefused("too_large");
  });

  test("two are joined once, whichever way round", () => {
    given(both).when({ type: "joinRepository", id: "fork", intoId: "origin" }).thenEvents([joined]);
    given([...both, joined])
      .when({ type: "joinRepository", id: "origin", intoId: "fork" })
      .thenNothing();
  });

  test("only a joined one is separated", () => {
    given([...both, joined])
      .when({ type: "separateRepository", id: "fork" })
      .thenEvents([{ type: "repository.separated", repositoryId: "fork", nameRef: "fork" }])
      .thenState({ repositories: [{ joinedTo: null }, { joinedTo: null }] });
    given(both).when({ type: "separateRepository", id: "fork" }).thenNothing();
  });

  test("an unknown id is refused", () => {
    given(both).when({ type: "joinRepository", id: "fork", intoId: "unknown" }).thenRefused("not_found");
    given(both).when({ type: "separateRepository", id: "unknown" }).thenRefused("not_found");
  });
});
