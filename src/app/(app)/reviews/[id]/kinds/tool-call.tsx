import { onDemand } from "@/components/platform/ui/on-demand";
import type { BodyProps } from ".";

const SessionApproval = onDemand(() => import("./session-approval"));

/** Its lines wrap, so that no part of a command is out of sight when it is approved. */
export function ToolCall(props: BodyProps) {
  return (
    <div className="md-wrapped">
      {props.children}
      <SessionApproval {...props} />
    </div>
  );
}
