// A reviewer's question to the agent is a comment. Its review records how far it has come.
import { KIND_TRAITS } from "../kinds/traits";
import type { ReviewInfo } from "../review";

/** In order. A question never goes back. */
export const ASK_STAGES = ["asked", "sent", "received", "answered"] as const;
export type AskStage = (typeof ASK_STAGES)[number];

export type Ask = NonNullable<ReviewInfo["asks"]>[number];

export const takesQuestions = ({ kind, state, byPerson }: ReviewInfo) =>
  KIND_TRAITS[kind].takesQuestions === true && state === "pending" && !byPerson;

/** A question that no wait collected can still have been received with a decision. */
export const stageOf = ({ versions }: ReviewInfo, { id, stage }: Ask): AskStage =>
  stage !== "answered" && versions.some(({ receivedCommentIds }) => receivedCommentIds?.includes(id))
    ? "received"
    : stage;

export const hasArrived = (stage: AskStage) => stage === "received" || stage === "answered";
