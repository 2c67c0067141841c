"use client";

import { useQuery } from "@tanstack/react-query";
import { Bell, CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { AgentItems, TeamItems } from "@/components/activity/inbox/items";
import { usePushState } from "@/components/activity/push/this-device";
import { NoReviews } from "@/components/app/no-reviews";
import { PolicyOffer } from "@/components/identity/project/policy-offer";
import { useMe } from "@/components/platform/data/hooks";
import { optionsOf } from "@/components/platform/data/queries";
import { ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { ListHeading } from "@/components/platform/ui/list-heading";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { PageHeader } from "@/components/platform/ui/page-header";
import { ListEnd } from "@/components/reviews/list/list-end";
import { ReviewRows } from "@/components/reviews/list/review-rows";
import { useRowKeys } from "@/components/reviews/list/use-row-keys";
import { useReviews, useWaitingCount } from "@/components/reviews/queries";
import { allSessionQueries, clearInboxQueries, inboxQueries } from "@/lib/app/page-queries";
import type { ReviewSummary } from "@/lib/reviews/review";
import { waitsFor } from "@/lib/reviews/standing";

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

function PagedGroup({ label, list }: { label: string; list: ReturnType<typeof useReviews> }) {
  return (
    <>
      <Group label={label} reviews={list.reviews} />
      {(list.reviews.length > 0 || list.error) && <ListEnd list={list} />}
    </>
  );
}

function ClearInbox({ children }: { children: ReactNode }) {
  const { input } = clearInboxQueries().recent;
  const { isEmpty, isPending } = useReviews(input);
  const recent = useReviews(input, { keeps: ({ state }) => state !== "pending", atLeast: RECENT });
  const push = usePushState().data;
  const sessions = useQuery({ ...optionsOf(allSessionQueries().sessions), enabled: isEmpty });
  if (isPending) return null;
  // Somebody who has written in a session is past the guide.
  if (isEmpty && !sessions.data?.some(({ lastMessage }) => lastMessage)) return <NoReviews />;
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
            : "Leave this tab open: its title counts what arrives."}
        </EmptyState>
      </div>
      {children}
      <Group label="Recent" reviews={recent.reviews.slice(0, RECENT)} />
    </>
  );
}

export default function InboxPage() {
  const { user, projects } = useMe();
  const queries = inboxQueries(user.id);
  const waiting = useReviews(queries.waiting.input);
  const count = useWaitingCount();
  const roles = new Map(projects.map(({ id, role }) => [id, role]));
  const mine = useReviews(queries.mine.input, {
    keeps: (review) => !waitsFor(review, { id: user.id, role: roles.get(review.projectId) ?? "viewer" }),
  });
  const toApply = useReviews(queries.toApply.input);
  const items = useQuery(optionsOf(queries.items));
  const hasNoItems =
    items.data && [items.data.agents, items.data.mentions, items.data.tasks].every(({ total }) => total === 0);
  useRowKeys();
  const withOthers = <PagedGroup label="Your agents, waiting for others" list={mine} />;
  return (
    <>
      <PageHeader title="Inbox" />
      <PolicyOffer />
      {items.data && <AgentItems {...items.data} />}
      {!waiting.isEmpty && (
        <>
          <ListHeading label="Waiting for you">{count > 1 && `${count}, oldest first`}</ListHeading>
          <ReviewRows label="Waiting for you" reviews={waiting.reviews} showState={false} />
          <ListEnd list={waiting} />
        </>
      )}
      <PagedGroup label="Approved, for you to apply" list={toApply} />
      {items.data && <TeamItems {...items.data} />}
      {items.error && (
        <div className="gutter py-3">
          <NotLoaded query={items} />
        </div>
      )}
      {waiting.isEmpty && hasNoItems && toApply.reviews.length === 0 && !toApply.error ? (
        <ClearInbox>{withOthers}</ClearInbox>
      ) : (
        withOthers
      )}
    </>
  );
}
