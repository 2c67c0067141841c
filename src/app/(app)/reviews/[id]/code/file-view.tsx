import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { Revealed } from "@/components/platform/ui/revealed";
import { WithCode } from "@/components/platform/ui/with-code";
import type { ReviewDetail } from "@/components/reviews/queries";
import { describeSize } from "@/lib/platform/limits";
import { MAX_FILE_BYTES, MAX_FILE_LINES } from "@/lib/reviews/code/limits";
import type { Found } from "@/lib/reviews/code/operations";
import type { DiscussionState } from "../discussion/use-discussion";
import { TextSkeleton } from "../reading/text-skeleton";
import type { View } from "../reading/use-view";
import { CodeLines } from "./code-lines";
import { PATH_LIST, PathLink } from "./path-link";

const WHY_NOT_SHOWN: Record<Found["state"], string> = {
  file: "This file is empty.",
  new: "This is new: the plan’s commit has nothing at this path.",
  folder: "This is a folder. Only the files that the plan names can be opened.",
  ambiguous: "Several files have this name, and the plan does not say which one it means.",
  unnamed: "The plan that the agent submitted does not name this path, so its machine does not share it.",
  credential: "A file with this name may hold credentials, so it never leaves its machine.",
  ignored: "Git ignores this path, so it never leaves its machine.",
  link: "This is a symbolic link or a submodule, or lies inside one. Only regular files are shown.",
  binary: "This file is not UTF-8 text, so it is not shown.",
  oversized: `This file is over the limit of ${describeSize(MAX_FILE_BYTES)} or ${MAX_FILE_LINES.toLocaleString("en")} lines, so it is not shown.`,
};

type Props = {
  review: ReviewDetail;
  view: View & { file: string };
  /** All that the plan names. */
  paths: Found[];
  discussion: DiscussionState;
  onClose(): void;
};

/** The plan's files that lie in a folder, or that a name could stand for. */
function relatedTo({ state, path }: Found, paths: Found[]) {
  const isRelated = (other: string) =>
    state === "folder" ? other.startsWith(`${path}/`) : state === "ambiguous" && other.endsWith(`/${path}`);
  return [...new Set(paths.filter((each) => each.state === "file").map((each) => each.path))].filter(isRelated);
}

export function FileView({ review, view: { version: number, file: asked, line }, paths, discussion, onClose }: Props) {
  const { mayWrite } = usePeople();
  const query = useQuery(trpc.plan.file.queryOptions({ id: review.id, number, path: asked }));
  const answer = query.data?.state === "unavailable" ? undefined : query.data;
  // It stays on the screen if its machine goes offline meanwhile.
  const [file, keep] = useState(answer);
  if (answer && answer !== file) keep(answer);
  const failure =
    query.data?.state === "unavailable"
      ? query.data.reason
      : (query.error?.message ?? (query.isPaused && "You are offline. It will load when the connection is back."));
  const base = review.versions[number - 1]?.base;
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  function body() {
    if (file?.lines.length) return <CodeLines file={file} named={line} review={review} discussion={discussion} />;
    return (
      <div className="flex flex-col gap-3 border-t p-3">
        {file ? (
          <>
            <Notice tone={file.state === "new" ? "success" : "neutral"}>{WHY_NOT_SHOWN[file.state]}</Notice>
            <div className={`${PATH_LIST} empty:hidden`}>
              {relatedTo(file, paths).map((path) => (
                <PathLink key={path} number={number} path={path} />
              ))}
            </div>
          </>
        ) : failure ? (
          <Notice
            tone="warning"
            action={
              base && (
                <Button size="sm" busy={query.isFetching} onClick={() => query.refetch()}>
                  Try again
                </Button>
              )
            }
          >
            <WithCode text={failure} />
          </Notice>
        ) : (
          <TextSkeleton />
        )}
      </div>
    );
  }

  return (
    <section aria-label="File" className="plan-file diff-file [--diff-top:2.75rem] touch:[--diff-top:3rem]">
      <div className="diff-header items-center gap-1.5 py-1.5 pr-3 pl-1.5">
        <Button variant="ghost" size="icon" icon={ArrowLeft} aria-label="Back to the plan" onClick={onClose} />
        <div className="min-w-0">
          <h2
            ref={heading}
            tabIndex={-1}
            dir="ltr"
            className="wrap-anywhere font-medium font-mono text-xs outline-none"
          >
            <Revealed text={file?.path ?? asked} />
          </h2>
          <p className="text-faint text-xs">
            {base && `At commit ${base.commit.slice(0, 7)}.`}
            {mayWrite && !!file?.lines.length && (
              <>
                <span className="pointer-coarse:hidden"> Press a line’s number</span>
                <span className="not-pointer-coarse:hidden"> Tap a line</span> to discuss it.
              </>
            )}
          </p>
        </div>
      </div>
      {body()}
    </section>
  );
}
