import { PageHeader } from "@/components/platform/ui/page-header";
import type { ReviewDetail } from "@/components/reviews/queries";
import { StatusBadge } from "@/components/reviews/status-badge";
import { KIND_VIEWS } from "./kinds";

export const INBOX = { label: "Inbox", href: "/" };

export function Header({ review }: { review: ReviewDetail }) {
  const { title, kind, state, application } = review;
  const { Badge } = KIND_VIEWS[kind];
  return (
    <PageHeader title={title} parent={INBOX} isLong>
      <span className="ml-1.5 flex">
        {Badge ? <Badge review={review} /> : <StatusBadge kind={kind} state={state} application={application} />}
      </span>
    </PageHeader>
  );
}
