import type { ContentRef, EventActor } from "@/lib/platform/events/decider";
import type { Review } from "./review";

export type RequestCommand =
  { type: "add_request"; requestRef: ContentRef | null } | { type: "remove_request"; ownerId: string };

export type RequestEvent =
  { type: "review.request_added"; requestRef: ContentRef | null } | { type: "review.request_removed"; ownerId: string };

/** Later rounds of a long review add nothing, so that its page stays small. */
const MAX_PARTS = 10;

export function decideRequest(
  { requestParts = [] }: Review,
  command: RequestCommand,
  actor: EventActor,
): RequestEvent[] {
  if (command.type === "remove_request") {
    const isShown = requestParts.some(({ ownerId, ref }) => ref && ownerId === command.ownerId);
    return isShown ? [{ type: "review.request_removed", ownerId: command.ownerId }] : [];
  }
  const { requestRef } = command;
  // After a removal nothing is added, or a resubmission could bring the text back.
  const isSettled = requestParts.some(
    ({ ownerId, ref, isRemoved }) => ownerId === actor.userId && (isRemoved || ref === requestRef),
  );
  return isSettled || requestParts.length >= MAX_PARTS ? [] : [{ type: "review.request_added", requestRef }];
}

export function evolveRequest(review: Review, event: RequestEvent, actor: EventActor): Partial<Review> {
  const { requestParts: parts = [], requestRevision = 0 } = review;
  const requestParts =
    event.type === "review.request_added"
      ? [...parts, { ownerId: actor.userId, ref: event.requestRef }]
      : parts.map((part) => (part.ownerId === event.ownerId ? { ...part, ref: null, isRemoved: true as const } : part));
  return { requestParts, requestRevision: requestRevision + 1 };
}
