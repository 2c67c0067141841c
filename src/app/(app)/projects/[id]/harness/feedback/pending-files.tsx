import { useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { trpc } from "@/components/platform/data/trpc";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row } from "@/components/platform/ui/settings";
import type { CheckoutView } from "@/lib/repositories/checkout";
import { List } from "../parts/rows";

/** Reports that VCM's agents left in the checkout. Fetched again on every mount. */
export function PendingFiles({
  checkout: { id: checkoutId, online },
  mayDraft,
}: {
  checkout: CheckoutView;
  mayDraft: boolean;
}) {
  const router = useRouter();
  const query = useQuery(trpc.issue.feedback.queryOptions({ checkoutId }, { enabled: online }));
  const drafting = useMutation(
    trpc.issue.draftFromFeedback.mutationOptions({ onSuccess: ({ id }) => router.push(`/reviews/${id}`) }),
  );
  if (online && !query.data) return <NotLoaded query={query} />;
  return (
    <>
      <List
        title="Reported by VCM’s agents"
        description="Pending in this checkout. Draft an issue for those that are VCM’s fault; the file stays where it is."
        items={(online && query.data) || []}
        empty={online ? "None is pending." : "The checkout is offline, so they cannot be read."}
      >
        {({ name, title, at, draftId }) => (
          <Row key={name} label={title} description={<RelativeTime date={at} />}>
            {draftId ? (
              <ButtonLink variant="ghost" href={`/reviews/${draftId}`}>
                Open its draft
              </ButtonLink>
            ) : (
              mayDraft && (
                <Button
                  busy={drafting.isPending && drafting.variables.name === name}
                  onClick={() => drafting.mutate({ checkoutId, name })}
                >
                  Draft an issue
                </Button>
              )
            )}
          </Row>
        )}
      </List>
      <ErrorNotice error={drafting.error} />
    </>
  );
}
