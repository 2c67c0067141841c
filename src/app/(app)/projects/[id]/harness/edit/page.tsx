"use client";

import { useQuery } from "@tanstack/react-query";
import { Eye } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useMemo } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { Link } from "@/components/platform/ui/link";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { Notice } from "@/components/platform/ui/notice";
import { useReview } from "@/components/reviews/queries";
import { mayReview } from "@/lib/identity/projects/roles";
import { Heading } from "../parts/heading";
import { useStudio } from "../studio";
import { fileOf, NO_DRAFT, useStoredDraft } from "./draft";
import { Editor } from "./editor";

function Fresh() {
  const [draft, store] = useStoredDraft(useStudio().worktree.id);
  return (
    <>
      <Heading title="Propose a change" />
      <Editor draft={draft ?? NO_DRAFT} revises={null} onChange={store} />
    </>
  );
}

function Revision({ id }: { id: string }) {
  const [stored, store] = useStoredDraft(id);
  const review = useReview(id);
  const number = review.data?.versions.length;
  const content = useQuery(trpc.changeSet.content.queryOptions({ id, number }, { enabled: Boolean(number) }));
  const latest = useMemo(() => {
    const { title, summary, riskNotes, digest, changes } = content.data ?? {};
    return changes && ({ title, summary, riskNotes, digest, files: changes.map(fileOf) } as typeof NO_DRAFT);
  }, [content.data]);
  const draft = stored ?? latest;
  if (!draft || !review.data) return <NotLoaded query={review.error ? review : content} />;
  const { digest, title } = review.data;
  return (
    <div className="flex flex-col gap-4">
      <Heading title="Revise a change">
        <Link href={`/reviews/${id}`} className="link">
          {title}
        </Link>
      </Heading>
      {draft.digest !== digest && (
        <Notice
          tone="warning"
          title={`Version ${number} has arrived since you began`}
          action={<Button onClick={() => store({ ...draft, digest })}>Replace it with mine</Button>}
        >
          Your draft is kept. Discard it to start from the new version.
        </Notice>
      )}
      <Editor draft={draft} revises={id} onChange={store} />
    </div>
  );
}

export default function EditPage() {
  const { role } = useCurrentProject();
  const revises = useSearchParams().get("revises");
  if (mayReview(role)) return revises ? <Revision id={revises} /> : <Fresh />;
  return (
    <EmptyState icon={Eye} title="Viewers cannot propose changes">
      The project’s owner can make you a reviewer.
    </EmptyState>
  );
}
