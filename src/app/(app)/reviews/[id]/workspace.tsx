import { useState } from "react";
import { useIsWide } from "@/components/platform/ui/use-width";
import type { ReviewDetail } from "@/components/reviews/queries";
import { currentVersion } from "@/lib/reviews/review";
import { DecisionBar } from "./decision/decision-bar";
import { useDecisionBlocker } from "./decision/use-decision-blocker";
import { Discussion, DiscussionSheet } from "./discussion/on-demand";
import { useDiscussion } from "./discussion/use-discussion";
import { Header } from "./header";
import { Reader } from "./reading/reader";
import { useReading } from "./reading/use-reading";
import { Details } from "./status/details";
import { Status } from "./status/status";
import { Summary } from "./status/summary";
import { UndeliveredContext, useUndelivered } from "./status/undelivered";

export function Workspace({ review }: { review: ReviewDetail }) {
  const isWide = useIsWide();
  const [root, setRoot] = useState<HTMLElement | null>(null);
  const reading = useReading(review);
  const discussion = useDiscussion(review, root, reading.view.version);
  const threads = (className: string) => <Discussion discussion={discussion} className={className} />;
  const blocker = useDecisionBlocker(currentVersion(review).number, reading);

  return (
    <UndeliveredContext value={useUndelivered(review)}>
      <div className="flex flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          <Header review={review} />
          {!isWide && <Summary review={review} />}
          <Reader
            review={review}
            reading={reading}
            discussion={discussion}
            blocker={blocker}
            root={root}
            onMount={setRoot}
          />
          {!isWide && threads("gutter border-t bg-subtle py-4")}
          {!reading.view.isEditing && <DecisionBar review={review} reading={reading} blocker={blocker} />}
        </div>
        {isWide ? (
          <aside
            aria-label="Status and discussion"
            className="sticky top-0 flex h-dvh w-88 shrink-0 flex-col overflow-y-auto overscroll-contain border-l bg-subtle"
          >
            <Status review={review} className="border-b px-4 py-3.5" />
            <div className="border-b px-4 py-3.5">
              <Details review={review} />
            </div>
            {threads("px-4 py-3.5")}
          </aside>
        ) : (
          <DiscussionSheet discussion={discussion} />
        )}
      </div>
    </UndeliveredContext>
  );
}
