import { useQuery } from "@tanstack/react-query";
import { Clock } from "lucide-react";
import { EngineerControls } from "@/components/harness/engineer/controls";
import { EngineerStatus } from "@/components/harness/engineer/status";
import { useEngineer } from "@/components/harness/engineer/use-engineer";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { Badge } from "@/components/platform/ui/badge";
import { Section } from "@/components/platform/ui/settings";
import { LinkRow } from "../parts/rows";
import { VcmSessionRow } from "../parts/vcm-sessions";
import { useStudio, useStudioUrls } from "../studio";

export function Engineer() {
  const { id: projectId } = useCurrentProject();
  const { vcm } = useStudio().summary;
  const engineer = useEngineer(projectId);
  const isOutdated = useQuery(trpc.engineer.isOutdated.queryOptions({ projectId })).data;
  const { host, hostName, chat } = engineer;
  const loaded = chat?.state.loaded && `, since revision ${chat.state.loaded.revision}`;
  return (
    <Section title="Harness Engineer">
      <LinkRow
        href={useStudioUrls().to("/engineer")}
        title="Open its session"
        description={host ? `In ${hostName}’s checkout${loaded ?? ""}` : "It turns feedback into change sets."}
      >
        {isOutdated && (
          <Badge tone="warning" icon={Clock}>
            Outdated
          </Badge>
        )}
        <EngineerStatus engineer={engineer} />
      </LinkRow>
      {isOutdated && (
        <div className="flex flex-wrap items-center gap-2">
          <p className="basis-full text-muted text-sm">Its own agent file has changed. A resume loads that.</p>
          <EngineerControls projectId={projectId} engineer={engineer} isOutdated />
        </div>
      )}
      {vcm?.sessions
        .filter(({ role }) => role === "harness-engineer")
        .map((session) => (
          <VcmSessionRow key={session.task} session={session} vcm={vcm} />
        ))}
    </Section>
  );
}
