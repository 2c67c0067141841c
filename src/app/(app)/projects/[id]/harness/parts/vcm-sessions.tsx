import { CircleDot, Clock } from "lucide-react";
import { Badge } from "@/components/platform/ui/badge";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row } from "@/components/platform/ui/settings";
import type { VcmRecords, VcmSession } from "@/lib/harness/report";

/** VCM can still report "running" after the process has died. */
const statusOfSession = ({ status, isAlive }: VcmSession) =>
  status === "running" && !isAlive ? "process gone" : status.replaceAll("_", " ");

export const isOutdated = (session: VcmSession, { revision }: VcmRecords) =>
  session.revision !== null && session.revision < revision;

export function VcmSessionRow({ session, vcm }: { session: VcmSession; vcm: VcmRecords }) {
  const { role, task, model, revision, updatedAt, isAlive } = session;
  const details = [
    task ? `Task ${task}` : "Project session",
    model,
    revision !== null && `revision ${revision} of ${vcm.revision}`,
  ];
  return (
    <Row
      label={role}
      description={
        <>
          {details.filter(Boolean).join(" · ")}
          {updatedAt && (
            <>
              {" "}
              · <RelativeTime date={updatedAt} />
            </>
          )}
        </>
      }
    >
      {isOutdated(session, vcm) && (
        <Badge tone="warning" icon={Clock}>
          Outdated
        </Badge>
      )}
      <Badge tone={isAlive ? "success" : "neutral"} icon={isAlive ? CircleDot : undefined}>
        <span className="first-letter:uppercase">{statusOfSession(session)}</span>
      </Badge>
    </Row>
  );
}
