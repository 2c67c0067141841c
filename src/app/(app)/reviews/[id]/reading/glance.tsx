import { useQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { trpc } from "@/components/platform/data/trpc";
import { onDemand } from "@/components/platform/ui/on-demand";
import type { ReviewDetail } from "@/components/reviews/queries";
import type { Acceptance } from "@/lib/reviews/acceptance";
import { describeMinutes, type Glance, glanceRowsOf, mayRunCommands } from "@/lib/reviews/glance";
import { AcceptanceCommands } from "./acceptance";
import "./glance.css";

const GlanceFiles = onDemand(() => import("../code/glance-files"));

function Row({ title, preview, children }: { title: string; preview: string; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="group border-t" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="glance-row hover:bg-subtle">
        <span className="glance-title">{title}</span>
        <span className="min-w-0 flex-1 truncate text-muted group-open:invisible">{preview}</span>
        <ChevronRight className="text-faint group-open:rotate-90" />
      </summary>
      {isOpen && children}
    </details>
  );
}

type Props = {
  review: ReviewDetail;
  number: number;
  glance: Glance;
  acceptance: Acceptance | null;
  /** The findings. */
  children: ReactNode;
};

export function AtAGlance({ review, number, glance, acceptance, children }: Props) {
  const { data: settings } = useQuery(trpc.task.settings.queryOptions({ projectId: review.projectId }));
  const rows = glanceRowsOf(glance, mayRunCommands(review.state) ? acceptance : null, settings?.acceptanceCommands);
  return (
    <section aria-label="At a glance" className="glance overflow-hidden rounded-lg border text-sm">
      <div className="glance-row bg-subtle">
        <h2 className="glance-title font-semibold!">At a glance</h2>
        <span className="flex-1 text-muted">{describeMinutes(glance.minutes)}</span>
        {glance.risksId && (
          <a href={`#${glance.risksId}`} className="-mr-3 glance-row text-accent">
            Its risks
          </a>
        )}
      </div>
      {rows.map(({ id, ...row }) => (
        <Row key={id} {...row}>
          {id === "commands" ? (
            acceptance && <AcceptanceCommands review={review} acceptance={acceptance} />
          ) : (
            <GlanceFiles review={review} number={number} glance={glance} list={id} />
          )}
        </Row>
      ))}
      {children}
    </section>
  );
}
