"use client";

import { CloudOff, FileQuestionMark } from "lucide-react";
import { useProject, useReview } from "@/components/data/hooks";
import { codeOf } from "@/components/data/trpc";
import { PeopleProvider } from "@/components/project/people";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { useRouteId } from "@/components/ui/use-route-id";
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
  const { data: review, error, isPaused, refetch } = useReview(id);
  const project = useProject(review?.projectId);
  if (review && project) {
    return (
      <PeopleProvider project={project}>
        <Workspace review={review} />
      </PeopleProvider>
    );
  }
  if (!error && !isPaused) return <Loading />;
  const isMissing = codeOf(error) === "NOT_FOUND" || codeOf(error) === "BAD_REQUEST";
  return (
    <>
      <PageHeader title="Review" parent={INBOX} />
      {isMissing ? (
        <EmptyState
          icon={FileQuestionMark}
          title="This review is not here"
          action={<ButtonLink href="/">Go to the inbox</ButtonLink>}
        >
          The link may be wrong, or the review belongs to a project that you are not in. Its owner can invite you.
        </EmptyState>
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
