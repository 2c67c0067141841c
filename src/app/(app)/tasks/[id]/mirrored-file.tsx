import { FileCode } from "lucide-react";
import { Notice } from "@/components/platform/ui/notice";
import { FaultList } from "@/components/state-files/fault-list";
import type { TaskDetail } from "@/components/tasks/task-detail";
import { isWaiting } from "@/lib/platform/workflow/lifecycle";

/** The state of the task's Dev Flow file, and whether the team's decision was written to it. */
export function MirroredFile({ task: { file, taskFile, writeBack, status, imported } }: { task: TaskDetail }) {
  if (!taskFile || file === "gone") return null;
  const path = <code className="code">.codex/tasks/{taskFile.name}/state.yaml</code>;
  const isAsking = isWaiting(status) && status !== "awaiting_approval";
  return (
    <>
      {file === "invalid" ? (
        <Notice tone="danger" title="Its file is not valid">
          {imported ? "This is the last good state of " : "No good state has been read from "}
          {path}.
          <FaultList faults={taskFile.faults} />
        </Notice>
      ) : (
        <Notice icon={FileCode}>
          This mirrors {path}, which its agent keeps.
          {isAsking && " Answer its question in the agent’s chat."}
          {writeBack === "written" &&
            " The team’s decision is in the file, and takes effect when the agent next loads it."}
        </Notice>
      )}
      {writeBack === "due" && (
        <Notice tone="warning" title="The decision is not in the file yet">
          It is written as soon as the checkout is online and the file is valid, unless the task changes first.
        </Notice>
      )}
      {writeBack === "overtaken" && (
        <Notice tone="warning" title="The last decision was not written">
          The task had changed in the meantime, so the file was left as it is.
        </Notice>
      )}
      {writeBack === "lost" && (
        <Notice tone="warning" title="The last decision was lost">
          It was written, but the file was then saved without it. The agent may have had an older copy.
        </Notice>
      )}
    </>
  );
}
