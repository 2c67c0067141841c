// The effect of an approved change set. It lives in the review's own stream, so no version can slip in while it is applied.
import type { ContentRef, Metadata } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import type { ReviewInfo } from "@/lib/reviews/review";

export interface Application {
  /** `queued`: it waits for the connector. `started`: the connector was asked, so only its answer can end it. */
  state: "queued" | "started" | "applied" | "failed" | "conflict";
  attempt: number;
  checkoutId: string;
  /** Who confirmed it. */
  byId: string;
  at: string;
  /** Null until it is applied, and when git had nothing to commit. */
  commit: string | null;
  /** What the connector said, or the conflicts. */
  detailRef: ContentRef | null;
}

type Ending = Pick<Application, "commit" | "detailRef"> & { state: "applied" | "failed" | "conflict" };
type Brought = { worktreeId: string; commit: string | null };

export type ApplicationCommand =
  | { type: "requestApply"; checkoutId: string }
  | { type: "startApply" }
  | ({ type: "endApply" } & Ending)
  | ({ type: "bring" } & Brought);

export type ApplicationEvent =
  | { type: "review.apply_requested"; digest: string; checkoutId: string }
  | { type: "review.apply_started" }
  | ({ type: "review.apply_ended" } & Ending)
  | ({ type: "review.brought" } & Brought);

export const isUnderWay = (application?: Application) =>
  application?.state === "queued" || application?.state === "started";

/** Approved, but nobody has confirmed applying it. */
export const awaitsApplying = ({ kind, state, application }: ReviewInfo) =>
  kind === "change_set" && state === "approved" && !application;

/** Approved, and neither in the repository nor on its way there. */
export const needsApplying = (review: ReviewInfo) =>
  awaitsApplying(review) ||
  (review.state === "approved" && ["failed", "conflict"].includes(review.application?.state ?? ""));

/** Refuses a new version, or a discard, of what is or may be in the repository. */
export function requireUnapplied({ application }: ReviewInfo) {
  if (application?.state === "applied") throw new Refusal("conflict", "This change set is applied. Revert it instead.");
  if (application?.state === "started")
    throw new Refusal("conflict", "This change set is being applied. Wait for its connector's answer.");
}

export function decideApplication(review: ReviewInfo, digest: string, command: ApplicationCommand): ApplicationEvent[] {
  const { application, state } = review;
  switch (command.type) {
    case "requestApply":
      if (state !== "approved") throw new Refusal("conflict", "Only an approved change set can be applied.");
      if (isUnderWay(application) || application?.state === "applied") return [];
      return [{ type: "review.apply_requested", digest, checkoutId: command.checkoutId }];
    case "startApply":
      return state === "approved" && application?.state === "queued" ? [{ type: "review.apply_started" }] : [];
    case "endApply":
      return [{ ...command, type: "review.apply_ended" }];
    case "bring":
      return [{ ...command, type: "review.brought" }];
  }
}

export function evolveApplication(before: Application | undefined, event: ApplicationEvent, { at, actor }: Metadata) {
  switch (event.type) {
    case "review.apply_requested": {
      const request = { attempt: (before?.attempt ?? 0) + 1, checkoutId: event.checkoutId, byId: actor.userId };
      return { ...request, state: "queued", at, commit: null, detailRef: null } satisfies Application;
    }
    case "review.apply_started":
      return before && { ...before, state: "started" as const };
    case "review.apply_ended":
      return before && { ...before, state: event.state, commit: event.commit, detailRef: event.detailRef, at };
    case "review.brought":
      return before;
  }
}
