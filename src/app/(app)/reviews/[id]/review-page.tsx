"use client";

import { useQuery } from "@tanstack/react-query";
import { CloudOff, Lock } from "lucide-react";
import { isMissing, NotHere } from "@/components/identity/project/not-here";
import { PeopleProvider } from "@/components/identity/project/people";
import { useProject } from "@/components/platform/data/hooks";
import { optionsOf } from "@/components/platform/data/queries";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { PageHeader } from "@/components/platform/ui/page-header";
import { useRouteId } from "@/components/platform/ui/use-route-id";
import { reviewQueries } from "@/lib/app/page-queries";
import { PRIVATE_REVIEW } from "@/lib/reviews/readers";
import { INBOX } from "./header";
import { TextSkeleton } from "./reading/text-skeleton";
import { Workspace } from "./workspace";

function Loading() {
  return (
    <>
      <PageHeader title="Review" parent={INBOX} />
      <div className="gutter max-w-3xl py-8">
        <TextSkeleton />
      </div>
    </>
  );
}

function LoadedReview({ id }: { id: string }) {
  const { data: review, error, isPaused, refetch } = useQuery(optionsOf(reviewQueries(id).review));
  const project = useProject(review?.projectId);
  if (review && project) {
    return (
      <PeopleProvider project={project}>
        <Workspace review={review} />
      </PeopleProvider>
    );
  }
  if (!error && !isPaused) return <Loading />;
  return (
    <>
      <PageHeader title="Review" parent={INBOX} />
      {error?.message === PRIVATE_REVIEW ? (
        <EmptyState
          icon={Lock}
          title="This review is private"
          action={<ButtonLink href="/">Go to the inbox</ButtonLink>}
        >
          {PRIVATE_REVIEW} Ask them to mention you in a comment.
        </EmptyState>
      ) : isMissing(error) ? (
        <NotHere noun="review" />
      ) : (
        <EmptyState
          icon={CloudOff}
          title="This review could not be loaded"
          action={<Button onClick={() => refetch()}>Try again</Button>}
        >
          {error?.message ?? "You are offline. It will load when the connection is back."}
        </EmptyState>
      )}
    </>
  );
}

export function ReviewPage() {
  const id = useRouteId();
  return id ? <LoadedReview key={id} id={id} /> : <Loading />;
}
