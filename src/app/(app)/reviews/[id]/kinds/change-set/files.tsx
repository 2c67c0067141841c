import type { ReactNode } from "react";
import { ActionBadge, Counts, FileDiffs, fileAnchorOf } from "@/components/changes/file-diffs";
import { useDraft } from "@/components/data/use-draft";
import { Button } from "@/components/ui/button";
import type { FileDiff } from "@/lib/changes/diff";
import { countOf } from "@/lib/count";
import type { DiscussionState } from "../../discussion/use-discussion";
import { useIsWide } from "../../use-is-wide";
import { useLineNotes } from "./use-line-notes";

const LISTED_FROM = 6;
const LAYOUTS = { Unified: "", Split: "split" };

function FileList({ files }: { files: FileDiff[] }) {
  return (
    <nav aria-label="Files" className="max-h-64 overflow-y-auto rounded-lg border py-1">
      {files.map((file, index) => (
        <button
          key={file.path}
          type="button"
          className="flex min-h-7 touch:min-h-11 w-full items-center gap-2 px-3 text-left -outline-offset-2 hover:bg-subtle"
          onClick={() => document.getElementById(fileAnchorOf(index))?.scrollIntoView()}
        >
          <span className="wrap-anywhere min-w-0 font-mono text-xs">{file.path}</span>
          <span className="flex flex-1">
            <ActionBadge file={file} />
          </span>
          <Counts {...file} />
        </button>
      ))}
    </nav>
  );
}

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
        <div className="ml-auto flex flex-wrap items-center gap-2">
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
      {files.length >= LISTED_FROM && <FileList files={files} />}
      <FileDiffs
        files={files}
        notes={notes}
        isSplit={isWide && layout === LAYOUTS.Split}
        headerClass="sticky top-11 touch:top-12"
      />
    </>
  );
}
