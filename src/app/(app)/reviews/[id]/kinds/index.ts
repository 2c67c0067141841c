import type { ComponentType, ReactNode } from "react";
import type { ReviewDetail } from "@/components/data/hooks";
import type { KindName } from "@/lib/review/kinds/labels";
import type { ReviewState } from "@/lib/review/review";
import type { VersionContent } from "../review-data";
import { Questions } from "./questions";
import { ToolCall } from "./tool-call";

export interface BodyProps {
  review: ReviewDetail;
  /** The version on the screen. */
  content: VersionContent;
  /** Why nothing can be decided right now, if so. Pass it to `useDecide`. */
  hold: string | null;
  /** The version's Markdown, or its diff, with its threads and ready for new ones. */
  children: ReactNode;
}

interface KindView {
  /** Give a large one to `next/dynamic`, which keeps it out of every other kind's first load. */
  Body: ComponentType<BodyProps>;
  /** The body has its own way to approve, so the bar offers only the other decisions. */
  approvesInBody?: boolean;
  /** Where the usual word for a state does not fit. */
  outcomes?: Partial<Record<ReviewState, string>>;
}

const DocumentOnly = ({ children }: BodyProps) => children;
const ANSWERED: KindView = {
  Body: Questions,
  approvesInBody: true,
  outcomes: { approved: "Answered", rejected: "Declined" },
};

/** All that the page knows of each kind. Versions, the discussion, the status and the decision bar are common. */
export const KIND_VIEWS: Record<KindName, KindView> = {
  plan: { Body: DocumentOnly },
  question: ANSWERED,
  exemption: { Body: DocumentOnly },
  contract: { Body: DocumentOnly },
  change_set: { Body: DocumentOnly },
  issue_draft: { Body: DocumentOnly },
  intake_decision: ANSWERED,
  shape_decision: ANSWERED,
  profile_choice: ANSWERED,
  permission: { Body: ToolCall },
};
