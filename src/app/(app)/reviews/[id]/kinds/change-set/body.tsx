import { SessionImpact } from "@/components/harness/refresh/session-impact";
import { useHasSidebar } from "@/components/platform/ui/use-width";
import { isFinished } from "@/lib/reviews/review";
import type { BodyProps } from "..";
import { Clamped } from "../diff/clamped";
import { Files } from "../diff/files";
import { Actions } from "./actions";
import { ApplicationNotice } from "./application";
import { useChangeSet } from "./data";
import { Impact } from "./impact";

export function Body({ review, view, discussion, children }: BodyProps) {
  const { id, application, versions } = review;
  const changeSet = useChangeSet(id, view);
  const isLatest = view.version === versions.length;
  const isApplied = application?.state === "applied";
  const { worktreeId, paths, origin } = changeSet;
  // On a phone these follow the diff, so that its first change is on the first screen.
  const isPhone = !useHasSidebar();
  const sessions = isLatest && (isApplied || !isFinished(review)) && (
    <SessionImpact projectId={review.projectId} worktreeId={worktreeId} paths={paths} isApplied={isApplied} />
  );
  const sessionsFollow = isPhone && !isApplied;
  const actions = <Actions review={review} worktreeId={worktreeId} origin={origin} />;
  return (
    <>
      {application && isLatest && <ApplicationNotice review={review} changeSet={changeSet} application={application} />}
      <Clamped>{children}</Clamped>
      <Impact changeSet={changeSet} risk={versions[view.version - 1]?.risk ?? "low"} isFolded={isPhone} />
      {!sessionsFollow && sessions}
      <Files review={review} view={view} discussion={discussion}>
        {!isPhone && actions}
      </Files>
      {sessionsFollow && sessions}
      {isPhone && <div className="flex flex-wrap-reverse items-center gap-2 empty:hidden">{actions}</div>}
    </>
  );
}
