import { Revealed } from "@/components/platform/ui/revealed";
import { countOf } from "@/lib/platform/text/count";
import type { WorkbenchView } from "@/lib/state-files/workbench/view";

type State = NonNullable<WorkbenchView["agent_state"]["shown"]>;

export function AgentState({ state: { activeId, nextAction, blockers, assumptions, touched } }: { state: State }) {
  const facts = {
    "Next action": [nextAction || "None"],
    "Active task": [`${activeId || "None"}, ${countOf(touched, "file")} touched`],
    Blockers: blockers,
    Assumptions: assumptions,
  };
  return (
    <dl
      aria-label="Agent state"
      className="grid grid-cols-[6.5rem_minmax(0,1fr)] gap-x-3 gap-y-1.5 rounded-xl border px-4 py-3 text-sm"
    >
      {Object.entries(facts).map(
        ([name, lines]) =>
          lines.length > 0 && (
            <div key={name} className="contents">
              <dt className={name === "Blockers" ? "font-medium text-danger" : "text-faint"}>{name}</dt>
              <dd className="wrap-anywhere whitespace-pre-line">
                <Revealed text={lines.join("\n")} />
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}
