"use client";

import { Bell, CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useMe, useReviews, useWaitingCount } from "@/components/data/hooks";
import { usePushState } from "@/components/push/this-device";
import { ListEnd } from "@/components/review-list/list-end";
import { NoReviews } from "@/components/review-list/no-reviews";
import { ReviewRows } from "@/components/review-list/review-rows";
import { useRowKeys } from "@/components/review-list/use-row-keys";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ListHeading } from "@/components/ui/list-heading";
import { PageHeader } from "@/components/ui/page-header";
import { needsApplying } from "@/lib/changes/application";
import type { ReviewSummary } from "@/lib/review/review";
import { waitsFor } from "@/lib/review/standing";

const RECENT = 5;

function Group({ label, reviews }: { label: string; reviews: ReviewSummary[] }) {
  if (reviews.length === 0) return null;
  return (
    <>
      <ListHeading label={label} />
      <ReviewRows label={label} reviews={reviews} showState={reviews.some(({ state }) => state !== "pending")} />
    </>
  );
}

function ClearInbox({ children }: { children: ReactNode }) {
  const { reviews, isEmpty, isPending } = useReviews({});
  const push = usePushState().data;
  if (isPending) return null;
  if (isEmpty) return <NoReviews />;
  return (
    <>
      <div className="border-b last:border-0">
        <EmptyState
          icon={CheckCheck}
          title="Nothing waits for you"
          action={
            push &&
            push !== "on" && (
              <ButtonLink icon={Bell} href="/account/notifications">
                {push === "lost" ? "Repair notifications" : "Set up notifications"}
              </ButtonLink>
            )
          }
        >
          {push === "on"
            ? "This device will tell you when something does."
            : "Leave this tab open: its title counts new reviews as they arrive."}
        </EmptyState>
      </div>
      {children}
      <Group label="Recent" reviews={reviews.filter(({ state }) => state !== "pending").slice(0, RECENT)} />
    </>
  );
}

export default function InboxPage() {
  const waiting = useReviews({ waitingForMe: true });
  const count = useWaitingCount();
  const { user, projects } = useMe();
  const mine = useReviews({ ownerId: user.id, state: "pending" });
  const approved = useReviews({ ownerId: user.id, state: "approved", kind: "change_set" });
  const toApply = approved.reviews.filter(needsApplying);
  useRowKeys();
  const roles = new Map(projects.map(({ id, role }) => [id, role]));
  const withOthers = (
    <Group
      label="Your agents, waiting for others"
      reviews={mine.reviews.filter(
        (review) => !waitsFor(review, { id: user.id, role: roles.get(review.projectId) ?? "viewer" }),
      )}
    />
  );
  return (
    <>
      <PageHeader title="Inbox" />
      {!waiting.isEmpty && (
        <>
          <ListHeading label="Waiting for you">{count > 1 && `${count}, oldest first`}</ListHeading>
          <ReviewRows label="Waiting for you" reviews={waiting.reviews} showState={false} />
          <ListEnd list={waiting} />
        </>
      )}
      <Group label="Approved, for you to apply" reviews={toApply} />
      {waiting.isEmpty && toApply.length === 0 ? <ClearInbox>{withOthers}</ClearInbox> : withOthers}
    </>
  );
}
