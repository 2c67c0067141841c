import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { onDemand } from "@/components/platform/ui/on-demand";
import type { ReviewDetail } from "@/components/reviews/queries";
import type { Acceptance } from "@/lib/reviews/acceptance";
import { commandsOf, mayRunCommands } from "@/lib/reviews/glance";

const TestCommandOffer = onDemand(async () => ({
  default: (await import("@/components/tasks/test-command-offer")).TestCommandOffer,
}));

type Props = { review: ReviewDetail; acceptance: Acceptance };

/** Everything that approving this version lets run, in the order in which it runs. */
export function AcceptanceCommands({ review: { projectId, state }, acceptance }: Props) {
  const { me } = usePeople();
  const settings = useQuery(trpc.task.settings.queryOptions({ projectId }));
  const ofProject = settings.data?.acceptanceCommands;
  const mayOffer = me.role === "owner" && ofProject?.length === 0;
  const { data: checkouts } = useQuery(trpc.checkout.list.queryOptions({ projectId }, { enabled: mayOffer }));
  if (!mayRunCommands(state)) return null;
  const rows = commandsOf(acceptance, ofProject);
  return (
    <section aria-label="Commands that will run" className="mt-2 overflow-hidden rounded-lg border text-sm">
      <div className="bg-subtle px-3 py-2">
        <h2 className="font-semibold">Commands that will run</h2>
        <p className="text-muted">
          {rows.length === 0 && ofProject
            ? "None. The task cannot be done until this plan has a shell block under “Acceptance”, or the project has a command."
            : "With this plan approved, each must pass before the task is done. A script stops at its first failure."}
        </p>
      </div>
      <ul className="*:flex *:gap-x-3 *:border-t *:px-3 *:py-2">
        {!ofProject && (
          <li className="text-muted">
            {settings.isError
              ? "The project’s own commands could not be loaded."
              : "Loading the project’s own commands…"}
          </li>
        )}
        {rows.map(({ text, source }) => (
          <li key={source + text} className="max-sm:flex-col-reverse">
            <code dir="ltr" className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap font-mono">
              {text}
            </code>
            <span className="shrink-0 text-faint max-sm:text-xs">{source}</span>
          </li>
        ))}
        {[...new Set(acceptance.skipped)].map((reason) => (
          <li key={reason}>
            <TriangleAlert className="mt-0.5 text-warning" />
            <span className="wrap-anywhere min-w-0">{reason}</span>
          </li>
        ))}
      </ul>
      {mayOffer && checkouts?.some(({ testCommand }) => testCommand) && (
        <TestCommandOffer projectId={projectId} className="rounded-none border-t" />
      )}
    </section>
  );
}
