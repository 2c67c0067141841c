import clsx from "clsx";
import { Outline } from "@/components/platform/document/outline";
import { Button } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { onDemand } from "@/components/platform/ui/on-demand";
import type { ReviewDetail } from "@/components/reviews/queries";
import { currentVersion } from "@/lib/reviews/review";
import type { DiscussionState } from "../discussion/use-discussion";
import { DocumentOnly, KIND_VIEWS } from "../kinds";
import { Request } from "../request/request";
import { AcceptanceCommands } from "./acceptance";
import { AnnotatedDocument } from "./annotated-document";
import { Findings } from "./findings";
import { AtAGlance } from "./glance";
import { DiffHeading, HiddenTextNotice, VersionNotice } from "./notices";
import { Overlaps } from "./overlaps";
import { TextSkeleton } from "./text-skeleton";
import { Toolbar } from "./toolbar";
import type { Reading } from "./use-reading";

const PlanCode = onDemand(() => import("../code/plan-code"));
const Editor = onDemand(() => import("./editor"), <TextSkeleton />);

const LackingEdits = onDemand(() => import("./lacking-edits"), <div className="h-25 md:h-15" />);

type ReaderProps = {
  review: ReviewDetail;
  reading: Reading;
  discussion: DiscussionState;
  blocker: string | null;
  /** The element that holds the document, as given to `onMount`. */
  root: HTMLElement | null;
  onMount: (root: HTMLElement | null) => void;
};

function Content({ review, reading, discussion, blocker, root, onMount }: ReaderProps) {
  const { view, content, diff, parts, isLoaded, failed } = reading;
  if (failed) {
    return (
      <Notice
        tone="danger"
        title={`Version ${view.version} could not be loaded`}
        action={<Button onClick={() => failed.refetch()}>Try again</Button>}
      >
        {failed.error?.message ?? "You are offline. It will load when the connection is back."}
      </Notice>
    );
  }
  if (!content || !isLoaded) return <TextSkeleton />;
  // An erased version is one sentence of Markdown, whatever the kind.
  const isErased = review.versions[view.version - 1]?.erased;
  const Body = parts?.Body ?? (isErased ? DocumentOnly : KIND_VIEWS[review.kind].Body);
  const { glance, acceptance } = content;
  const version = review.versions[view.version - 1] ?? currentVersion(review);
  const findings = <Findings version={version} content={content} root={root} kind={review.kind} />;
  return (
    <>
      <Request review={review} />
      {review.kind === "plan" && <Overlaps id={review.id} />}
      {glance ? (
        <AtAGlance review={review} number={view.version} glance={glance} acceptance={acceptance}>
          {findings}
        </AtAGlance>
      ) : (
        findings
      )}
      <HiddenTextNotice count={content.hidden} />
      {diff && <DiffHeading review={review} reading={reading} diff={parts ? null : diff} />}
      <Body review={review} content={content} view={view} discussion={discussion} blocker={blocker}>
        <AnnotatedDocument
          html={(diff ?? content).html}
          root={root}
          onMount={onMount}
          discussion={discussion}
          kind={review.kind}
        />
      </Body>
      {acceptance && !glance && <AcceptanceCommands review={review} acceptance={acceptance} />}
      {(version.base || view.file) && (
        <PlanCode review={review} reading={reading} discussion={discussion} root={root} />
      )}
    </>
  );
}

export function Reader(props: ReaderProps) {
  const { review, reading, discussion, root } = props;
  const { view, content, parts, isLoaded } = reading;
  const { load, hidesOutline } = KIND_VIEWS[review.kind];
  const isWide = load !== undefined;
  const hasHeadings =
    !isWide && !hidesOutline && !view.from && !view.isEditing && !view.file && content && content.outline.length > 2;
  const outline = parts
    ? isLoaded && <parts.Outline id={review.id} view={view} />
    : hasHeadings && <Outline root={root} outline={content.outline} />;
  return (
    <div className="flex-1">
      <Toolbar review={review} reading={reading} openThreads={discussion.open.length}>
        {outline}
      </Toolbar>
      <div className={clsx("gutter flex justify-center gap-8 pt-5 pb-16 md:pt-7", isWide && "max-md:pt-3")}>
        {outline && (
          <div className="sticky top-16 max-h-[calc(100dvh-9rem)] w-52 shrink-0 self-start overflow-y-auto max-2xl:hidden">
            {outline}
          </div>
        )}
        <div
          id="reader"
          className={clsx("flex min-w-0 flex-1 flex-col gap-4", isWide ? "max-w-7xl max-md:gap-2.5" : "max-w-[46rem]")}
        >
          {view.isEditing ? (
            <Editor review={review} reading={reading} />
          ) : (
            <>
              <VersionNotice review={review} reading={reading} />
              {review.versions[view.version - 1]?.lacksEdits && <LackingEdits review={review} reading={reading} />}
              <Content {...props} />
            </>
          )}
        </div>
      </div>
    </div>
  );
}
