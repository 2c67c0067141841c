"use client";

import { useMutation } from "@tanstack/react-query";
import { FileDiff, Pencil, Plus } from "lucide-react";
import { use } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";
import { Switch } from "@/components/platform/ui/switch";
import { ListEnd } from "@/components/reviews/list/list-end";
import { ReviewRows } from "@/components/reviews/list/review-rows";
import { useReviews } from "@/components/reviews/queries";
import { CHANGE_SET } from "@/lib/harness/change-sets/change-set";
import { mayReview } from "@/lib/identity/projects/roles";
import { countOf } from "@/lib/platform/text/count";
import type { CheckoutView } from "@/lib/repositories/checkout";
import { isFinished, type ReviewSummary } from "@/lib/reviews/review";
import { useStoredDraft } from "../edit/draft";
import { Heading } from "../parts/heading";
import { StudioContext, useStudioUrls } from "../studio";

function Group({ title, reviews }: { title: string; reviews: ReviewSummary[] }) {
  if (reviews.length === 0) return null;
  return (
    <Section title={title}>
      <div className="overflow-hidden rounded-xl p-0! [&_li:last-child]:border-b-0 [&_li>a]:px-4">
        <ReviewRows label={title} reviews={reviews} showProject={false} />
      </div>
    </Section>
  );
}

function Access({ checkouts }: { checkouts: CheckoutView[] }) {
  const setting = useMutation(trpc.checkout.setAccess.mutationOptions());
  if (checkouts.length === 0) return null;
  return (
    <Section
      title="Let teammates apply in your checkouts"
      description="For approved changes to instructions and docs. A change to what runs or is permitted always waits for you."
    >
      {checkouts.map(({ id, machine, path, teammatesMayApply }) => (
        <Row key={id} label={machine} description={path}>
          <Switch
            aria-label={`Teammates may apply in ${path}`}
            checked={teammatesMayApply}
            onChange={(checked) => setting.mutate({ id, teammatesMayApply: checked })}
          />
        </Row>
      ))}
      {setting.error && (
        <div>
          <ErrorNotice error={setting.error} />
        </div>
      )}
    </Section>
  );
}

export default function ChangeSetsPage() {
  const { id: projectId, role } = useCurrentProject();
  const { user } = useMe();
  const studio = use(StudioContext);
  const { to } = useStudioUrls();
  const list = useReviews({ projectId, kind: CHANGE_SET });
  const [draft] = useStoredDraft(studio?.worktree.id ?? "");
  const mayPropose = studio !== null && mayReview(role);
  const begin = mayPropose && (
    <ButtonLink icon={Plus} href={to("/edit")}>
      Propose a change
    </ButtonLink>
  );
  return (
    <>
      <div className="flex flex-col gap-7">
        {draft && draft.files.length > 0 && (
          <Notice tone="accent" icon={Pencil} action={<ButtonLink href={to("/edit")}>Continue editing</ButtonLink>}>
            You have a draft of {countOf(draft.files.length, "file")} on this device.
          </Notice>
        )}
        {list.isEmpty ? (
          <EmptyState icon={FileDiff} title="No change has been proposed" action={begin}>
            Edit a file here, or have an agent run <code className="code">countersign changes propose</code>. Nothing is
            written before its diff is approved.
          </EmptyState>
        ) : (
          <Heading title="Proposed changes" action={begin}>
            Every change to the harness is reviewed as a diff, and then committed.
          </Heading>
        )}
        <Group title="Open" reviews={list.reviews.filter((review) => !isFinished(review))} />
        <Group title="Ended" reviews={list.reviews.filter(isFinished)} />
        <ListEnd list={list} what="The change sets" />
      </div>
      {mayPropose && <Access checkouts={studio.checkouts.filter(({ ownerId }) => ownerId === user.id)} />}
    </>
  );
}
