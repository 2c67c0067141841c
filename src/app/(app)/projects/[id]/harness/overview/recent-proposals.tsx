import { useQuery } from "@tanstack/react-query";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { draftsQuery } from "@/components/issues/queries";
import { StageBadge } from "@/components/issues/stage-badge";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { useReviews } from "@/components/reviews/queries";
import { StatusBadge } from "@/components/reviews/status-badge";
import { CHANGE_SET } from "@/lib/harness/change-sets/change-set";
import { LinkRow, List } from "../parts/rows";

const MAX_ITEMS = 4;

export function RecentProposals() {
  const { id: projectId } = useCurrentProject();
  const { reviews } = useReviews({ projectId, kind: CHANGE_SET });
  const { data: drafts = [] } = useQuery(draftsQuery(projectId));
  const proposals = [
    ...reviews.map((review) => ({ ...review, noun: "Change set", badge: <StatusBadge {...review} /> })),
    ...drafts.map((draft) => ({ ...draft, noun: "Issue draft", badge: <StageBadge {...draft} /> })),
  ].sort((a, b) => b.openedAt.localeCompare(a.openedAt));
  return (
    <List title="Recent proposals" items={proposals.slice(0, MAX_ITEMS)}>
      {({ id, title, noun, openedAt, badge }) => (
        <LinkRow
          key={id}
          href={`/reviews/${id}`}
          title={title}
          description={
            <>
              {noun} · <RelativeTime date={openedAt} />
            </>
          }
        >
          {badge}
        </LinkRow>
      )}
    </List>
  );
}
