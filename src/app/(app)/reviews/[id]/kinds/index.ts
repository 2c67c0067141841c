import type { ComponentType, ReactNode } from "react";
import { optionsOf, type QueryCall } from "@/components/platform/data/queries";
import { queryClient } from "@/components/platform/data/trpc";
import { onDemand, withStandIn } from "@/components/platform/ui/on-demand";
import type { ReviewDetail } from "@/components/reviews/queries";
import { changeSetQueries, resultQueries } from "@/lib/app/page-queries";
import { everyKind } from "@/lib/reviews/kinds/traits";
import type { Unseen } from "../decision/use-unseen";
import type { DiscussionState } from "../discussion/use-discussion";
import type { View } from "../reading/use-view";
import type { VersionContent } from "../review-data";
import { ToolCall } from "./tool-call";

export interface BodyProps {
  review: ReviewDetail;
  /** The version on the screen. */
  content: VersionContent;
  view: View;
  discussion: DiscussionState;
  /** Why nothing can be decided right now, if so. Pass it to `useDecide`. */
  blocker: string | null;
  /** The version's Markdown, or its diff, with its threads and ready for new ones. */
  children: ReactNode;
}

export interface NextStepProps extends Pick<BodyProps, "review" | "view" | "blocker"> {
  /** The approved digest, if an approval from this bar completed the review. */
  approvedNow: string | null;
  unseen: Unseen;
}

interface LoadedParts {
  Body: ComponentType<BodyProps>;
  /** Shown in the decision bar, above the buttons. */
  NextStep: ComponentType<NextStepProps>;
  /** Takes the place of the document's outline. */
  Outline: ComponentType<{ id: string; view: View }>;
}

interface KindView {
  /** Loads a kind's own code and data. Deciding is disabled until both arrive. The view gets the full width. */
  load?(id: string, view: View): Promise<LoadedParts>;
  /** Wrap a large body in `onDemand`, so that other kinds do not download it. */
  Body: ComponentType<BodyProps>;
  /** The body has its own way to approve, so the bar offers only the other decisions. */
  approvesInBody?: boolean;
  /** Takes the place of Approve in the bar, in every state. */
  Approval?: ComponentType<{ review: ReviewDetail }>;
  /** A new version replaces the old one on the screen, without switching to the diff. */
  changesInPlace?: boolean;
  /** Replaces the header's status badge, for a kind that has progress of its own to show. */
  Badge?: ComponentType<{ review: ReviewDetail }>;
  /** The hint for an empty discussion, if threads do not start from selected text. */
  discussionHint?: string;
  /** Its diff can have files that are not shown, which an approval must confirm. */
  confirmsUnseen?: boolean;
  /** Its body is a form, where an outline of headings would lead nowhere. */
  hidesOutline?: boolean;
}

export const DocumentOnly = ({ children }: BodyProps) => children;
const BETWEEN_PEOPLE =
  "To ask a teammate first, mention them with @ in the box below. The agent never reads this discussion.";
const ANSWERED: KindView = {
  Body: onDemand(() => import("./questions")),
  approvesInBody: true,
  discussionHint: BETWEEN_PEOPLE,
};

const ON_LINES = "Press a line’s number to discuss it. Open threads go to the agent with the decision.";

async function loadWith(code: Promise<LoadedParts>, queries: Record<string, QueryCall>) {
  const answers = Object.values(queries).map((call) => queryClient.ensureQueryData(optionsOf(call)));
  const [parts] = await Promise.all([code, ...answers]);
  return parts;
}

const importResult = () => import("./result");

// A page that came with a result fetches its code while the app is still starting. `load` reports any failure.
if (globalThis.document?.getElementById("first-data")?.textContent?.includes('"name":"result.get"'))
  importResult().catch(() => {});

const COMMITTED_WORK: KindView = {
  Body: DocumentOnly,
  discussionHint: ON_LINES,
  confirmsUnseen: true,
  load: (id, view) => loadWith(importResult(), resultQueries(id, view)),
};

/** A kind that is not listed here is shown as its Markdown or its questions. */
export const KIND_VIEWS = everyKind<KindView>(({ asks }) => (asks ? ANSWERED : { Body: DocumentOnly }), {
  issue_draft: {
    Body: onDemand(() => import("./issue/body")),
    Approval: onDemand(() => import("./issue/submit-button")),
    changesInPlace: true,
    hidesOutline: true,
    discussionHint: "Comments stay here, and are not sent to GitHub.",
    Badge: withStandIn(
      () => import("./issue/badge"),
      () => null,
    ),
  },
  change_set: {
    Body: DocumentOnly,
    discussionHint: ON_LINES,
    load: (id, view) => loadWith(import("./change-set"), changeSetQueries(id, view)),
  },
  result: COMMITTED_WORK,
  exemption: COMMITTED_WORK,
  permission: { Body: ToolCall, discussionHint: BETWEEN_PEOPLE },
});
