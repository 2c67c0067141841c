"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { use } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { draftsQuery } from "@/components/issues/queries";
import { StageBadge } from "@/components/issues/stage-badge";
import { useNames } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { ButtonLink } from "@/components/platform/ui/button";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { mayReview } from "@/lib/identity/projects/roles";
import type { Origin } from "@/lib/issues/issue";
import { Heading } from "../parts/heading";
import { LinkRow, List } from "../parts/rows";
import { StudioContext, useStudioUrls } from "../studio";
import { NewDraft } from "./new-draft";
import { PendingFiles } from "./pending-files";
import { Target } from "./target";

const SOURCES: Record<Origin, (name: string) => string> = {
  agent: (name) => `By ${name}’s agent`,
  engineer: () => "By the Harness Engineer",
  form: (name) => `By ${name}`,
  managed_block: (name) => `By ${name}, on managed text`,
  vcm_feedback: () => "From a VCM agent’s report",
};

export default function Feedback() {
  const { id: projectId, role } = useCurrentProject();
  const studio = use(StudioContext);
  const names = useNames();
  const { to } = useStudioUrls();
  const isNew = useSearchParams().has("new");
  const drafts = useQuery(draftsQuery(projectId));
  const settings = useQuery(trpc.issue.settings.queryOptions({ projectId }));
  const mayDraft = mayReview(role);
  if (!settings.data) return <NotLoaded query={settings} />;
  if (isNew && mayDraft) return <NewDraft settings={settings.data} />;
  if (!drafts.data) return <NotLoaded query={drafts} />;
  return (
    <>
      <Heading
        title="VCM feedback"
        action={
          mayDraft && (
            <ButtonLink icon={Plus} href={to("/feedback", { new: 1 })}>
              New draft
            </ButtonLink>
          )
        }
      >
        Report a bug in VibeCodingMaster, or any other upstream project, without leaking your own code.
      </Heading>
      <List
        title="Issue drafts"
        description="Each passes a privacy review before a person submits it."
        items={drafts.data}
        empty="There are none yet. Write one here, or ask an agent to draft it."
      >
        {({ id, title, ownerId, openedAt, origin, stage, filed }) => (
          <LinkRow
            key={id}
            href={`/reviews/${id}`}
            title={title}
            code={filed ? `${filed.repository}#${filed.number}` : undefined}
            description={
              <>
                {SOURCES[origin](names.get(ownerId) ?? "a former member")}, <RelativeTime date={openedAt} />
              </>
            }
          >
            <StageBadge stage={stage} filed={filed} />
          </LinkRow>
        )}
      </List>
      {studio?.summary.fixed?.installer === "vcm" && <PendingFiles checkout={studio.checkout} mayDraft={mayDraft} />}
      <Target settings={settings.data} />
    </>
  );
}
