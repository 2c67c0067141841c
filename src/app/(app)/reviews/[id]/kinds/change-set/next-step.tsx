import clsx from "clsx";
import { CircleAlert, CloudOff, GitCommitHorizontal, LoaderCircle, type LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { usePeople } from "@/components/identity/project/people";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { isUnderWay } from "@/lib/harness/change-sets/application";
import { completesApproval, obstacleTo } from "@/lib/reviews/standing";
import type { NextStepProps } from "..";
import { placeOf, useApply, useChangeSet, useHost } from "./data";

type LineProps = { icon: LucideIcon; iconClass?: string; action?: ReactNode; children: ReactNode };

function Line({ icon: Icon, iconClass = "text-faint", action, children }: LineProps) {
  return (
    <div className="mb-2.5 flex items-center justify-end gap-3 text-sm">
      <p role="status" className="flex min-w-0 gap-2 text-muted max-lg:flex-1">
        <Icon className={clsx("mt-0.5", iconClass)} />
        <span className="wrap-anywhere min-w-0">{children}</span>
      </p>
      {action}
    </div>
  );
}

/** Shown above the decision buttons: what approving will do, and then the progress of applying. */
export function NextStep({ review, view, blocker, approvedNow }: NextStepProps) {
  const { id, digest, state, application } = review;
  const { me } = usePeople();
  const { obstacle, isOffline } = useHost(review, useChangeSet(id, view));
  const applying = useApply(id);
  const apply = () => applying.mutate({ id, digest });
  const place = placeOf(review);

  const isLast = state === "pending" && !obstacleTo("approved", review, me) && completesApproval(review, me.id);
  // Apply after approval only if the user was told that approving would commit.
  const commitDigest = useRef<string>(null);
  useEffect(() => {
    if (state === "pending") commitDigest.current = isLast && !obstacle ? digest : null;
  });
  const applyIfAnnounced = useEffectEvent(() => {
    if (commitDigest.current === approvedNow) apply();
    commitDigest.current = null;
  });
  useEffect(() => {
    if (approvedNow) applyIfAnnounced();
  }, [approvedNow]);

  if (state === "pending") {
    const when = isOffline ? ", once that checkout is online again" : "";
    return (
      isLast && <Line icon={GitCommitHorizontal}>{obstacle ?? `Approving also commits this to ${place}${when}.`}</Line>
    );
  }
  if (state !== "approved") return null;
  if (application?.state === "applied") {
    return (
      <Line icon={GitCommitHorizontal} iconClass="text-success">
        {application.commit
          ? `Committed to ${place} as ${application.commit.slice(0, 7)}.`
          : "Applied. There was nothing to commit."}
      </Line>
    );
  }
  const isWaiting = isUnderWay(application);
  if (isWaiting && isOffline)
    return <Line icon={CloudOff}>The checkout is offline. This is applied when it reconnects.</Line>;
  if (isWaiting || applying.isPending) {
    return (
      <Line icon={LoaderCircle} iconClass="animate-spin">
        Committing to {place}…
      </Line>
    );
  }
  const button = (
    <Button
      variant={application?.state === "conflict" ? "secondary" : "primary"}
      disabledReason={obstacle ?? blocker}
      onClick={apply}
    >
      {application ? "Apply again" : "Apply"}
    </Button>
  );
  return (
    <>
      <ErrorNotice error={applying.error} className="mb-2.5" />
      {application ? (
        <Line icon={CircleAlert} iconClass="text-danger" action={button}>
          Nothing was written.{" "}
          <a href="#application" className="link">
            See why
          </a>
        </Line>
      ) : (
        <Line icon={GitCommitHorizontal} action={button}>
          {obstacle ?? `Not applied yet. Applying commits it to ${place}.`}
        </Line>
      )}
    </>
  );
}
