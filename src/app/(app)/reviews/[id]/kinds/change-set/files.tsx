import type { ReactNode } from "react";
import { FileDiffs } from "@/components/harness/change-sets/file-diffs";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Counts } from "@/components/platform/ui/counts";
import { useIsWide } from "@/components/platform/ui/use-width";
import type { FileDiff } from "@/lib/harness/change-sets/diff";
import { countOf } from "@/lib/platform/text/count";
import type { DiscussionState } from "../../discussion/use-discussion";
import { useLineNotes } from "./use-line-notes";

const LAYOUTS = { Unified: "", Split: "split" };

type FilesProps = { files: FileDiff[]; from?: number; discussion: DiscussionState; children: ReactNode };

/** Its children are the change set's actions. */
export function Files({ files, from, discussion, children }: FilesProps) {
  const isWide = useIsWide();
  const [layout, setLayout] = useDraft("diff-layout");
  const notes = useLineNotes(files, discussion, from !== undefined);
  const total = (side: "added" | "removed") => files.reduce((sum, file) => sum + file[side], 0);
  return (
    <>
      <div className="mt-2 flex flex-wrap items-center gap-x-3 gap-y-2">
        <h2 className="font-semibold">
          {countOf(files.length, "file")} {from && `changed since version ${from}`}
        </h2>
        <Counts added={total("added")} removed={total("removed")} />
        <div className="ml-auto flex flex-wrap items-center gap-2 max-sm:contents">
          {children}
          {isWide && (
            <div className="flex gap-0.5 rounded-lg bg-hover p-0.5">
              {Object.entries(LAYOUTS).map(([label, value]) => (
                <Button
                  key={label}
                  size="sm"
                  variant={layout === value ? "secondary" : "ghost"}
                  aria-pressed={layout === value}
                  onClick={() => setLayout(value)}
                >
                  {label}
                </Button>
              ))}
            </div>
          )}
        </div>
      </div>

      <FileDiffs
        files={files}
        notes={notes}
        isSplit={isWide && layout === LAYOUTS.Split}
        headerClass="sticky top-11 touch:top-12"
      />
    </>
  );
}
