import { useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { optionsOf, type QueryCall } from "@/components/platform/data/queries";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Revealed } from "@/components/platform/ui/revealed";
import type { ChainRole } from "@/lib/platform/workflow/role-chain";

export const ROLE_LABELS: Record<ChainRole, string> = {
  "project-manager": "Project Manager",
  architect: "Architect",
  coder: "Coder",
  reviewer: "Reviewer",
  "gate-reviewer": "Gate Reviewer",
};

export function HandOffs({ call }: { call: QueryCall<"handOff.list"> }) {
  const query = useQuery(optionsOf(call));
  if (!query.data) return <NotLoaded query={query} />;
  const { holder, next, steps } = query.data;
  if (steps.length === 0) {
    return (
      <p className="text-muted text-sm">
        None yet. Agents that share a task between roles record each with{" "}
        <code className="font-mono">countersign task handoff</code>.
      </p>
    );
  }
  return (
    <div className="text-sm">
      <p className="text-muted">
        With the <span className="font-medium text-ink">{ROLE_LABELS[holder]}</span>. Next:{" "}
        {next.map((role) => ROLE_LABELS[role]).join(" or ")}.
      </p>
      <ol aria-label="Hand-offs" className="mt-1 divide-y">
        {steps.map((step) => (
          <li key={steps.indexOf(step)} className="py-2">
            <p className="flex flex-wrap items-center gap-x-1.5">
              {ROLE_LABELS[step.from]}
              <ArrowRight role="img" aria-label="to" className="size-3.5 text-faint" />
              {ROLE_LABELS[step.to]}
              <RelativeTime date={step.at} className="ml-auto text-faint" />
            </p>
            {step.note && (
              <p className="wrap-anywhere whitespace-pre-wrap text-muted">
                <Revealed text={step.note} />
              </p>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
