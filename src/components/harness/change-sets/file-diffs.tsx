import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/platform/ui/badge";
import { Counts } from "@/components/platform/ui/counts";
import type { FileDiff } from "@/lib/harness/change-sets/diff";
import type { Notes } from "./diff-line";
import { DiffLines } from "./diff-lines";

const ACTIONS = {
  create: <Badge tone="success">New</Badge>,
  delete: <Badge tone="danger">Deleted</Badge>,
  rename: <Badge tone="accent">Renamed</Badge>,
  edit: null,
  mode: null,
};

export const fileAnchorOf = (index: number) => `file-${index + 1}`;

type CardProps = {
  file: FileDiff;
  index: number;
  above: number;
  isSplit: boolean;
  headerClass?: string;
  notes?: Notes;
};

function FileCard({ file, index, above, isSplit, headerClass, notes }: CardProps) {
  const { path, from, via, executable, action, rows } = file;
  const [isClosed, setClosed] = useState(false);
  const isOpen = !isClosed || notes?.activeRow !== undefined;
  const remarks = [from && `Was ${from}`, via && `Through the link ${via}`, ...file.notes].filter(Boolean);
  const hasLines = isOpen && rows.length > 0;
  return (
    <section id={fileAnchorOf(index)} aria-label={path} className="scroll-mt-14 rounded-xl border shadow-control">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setClosed(isOpen)}
        className={clsx(
          "z-10 flex min-h-10 touch:min-h-11 w-full items-center gap-2 bg-subtle px-3 py-2 text-left -outline-offset-2",
          hasLines ? "rounded-t-[11px] border-b" : "rounded-[11px]",
          headerClass,
        )}
      >
        <ChevronRight className={clsx("text-faint", isOpen && "rotate-90")} />
        <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
          <span className="wrap-anywhere min-w-0 font-medium font-mono text-sm">{path}</span>
          {ACTIONS[action]}
          {executable !== null && <Badge tone="warning">{executable ? "Executable" : "No longer executable"}</Badge>}
          {remarks.length > 0 && (
            <span className="wrap-anywhere min-w-0 text-faint text-xs">{remarks.join(" · ")}</span>
          )}
        </span>
        <Counts {...file} />
      </button>
      {hasLines && (
        <DiffLines
          path={path}
          rows={rows}
          isSplit={isSplit && action !== "create" && action !== "delete"}
          above={above}
          notes={notes}
        />
      )}
    </section>
  );
}

type FileDiffsProps = Pick<CardProps, "isSplit" | "headerClass"> & { files: FileDiff[]; notes?: Notes[] };

export function FileDiffs({ files, notes, ...common }: FileDiffsProps) {
  let rowsSoFar = 0;
  return files.map((file, index) => {
    const above = rowsSoFar;
    rowsSoFar += file.added + file.removed + 1;
    return <FileCard key={file.path} file={file} index={index} above={above} notes={notes?.[index]} {...common} />;
  });
}
