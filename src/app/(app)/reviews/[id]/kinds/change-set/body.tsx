import type { BodyProps } from "..";
import { Actions } from "./actions";
import { ApplicationNotice } from "./application";
import { useChangeSet } from "./data";
import { Files } from "./files";
import { Impact } from "./impact";

export function Body({ review, view, discussion, children }: BodyProps) {
  const { id, application, versions } = review;
  const changeSet = useChangeSet(id, view);
  const isLatest = view.version === versions.length;
  return (
    <>
      {application && isLatest && <ApplicationNotice review={review} changeSet={changeSet} application={application} />}
      <div className="max-w-[46rem]">{children}</div>
      <Impact changeSet={changeSet} risk={versions[view.version - 1]?.risk ?? "low"} />
      <Files key={`${view.version} ${view.from}`} files={changeSet.files} from={view.from} discussion={discussion}>
        <Actions review={review} worktreeId={changeSet.worktreeId} />
      </Files>
    </>
  );
}
