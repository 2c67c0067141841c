import clsx from "clsx";
import { Check, ChevronRight } from "lucide-react";
import { memo, startTransition, useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { OUTLINE_ITEM } from "@/components/platform/document/outline";
import { Button } from "@/components/platform/ui/button";
import { Input } from "@/components/platform/ui/field";
import { Revealed } from "@/components/platform/ui/revealed";
import { type TreeRow, treeOf } from "@/lib/platform/diff/tree";
import { fold } from "@/lib/platform/text/fold";
import { GROUPS, groupsOf } from "@/lib/reviews/diff-groups";
import { currentFile, showFile } from "./position";
import type { DiffFile } from "./types";

const FILTERED_FROM = 12;
const SHOWN_AT_A_TIME = 500;
const ROW = `${OUTLINE_ITEM} flex w-full items-center gap-1.5 text-left`;
const LETTERS = {
  added: <span className="text-success">A</span>,
  modified: <span className="text-faint">M</span>,
  deleted: <span className="text-danger">D</span>,
};

const indent = (depth: number) => ({ paddingLeft: 6 + 10 * Math.min(depth, 8) });

const FileRow = memo(function FileRow({ file, name, depth }: TreeRow<DiffFile> & { file: DiffFile }) {
  const { path, change, from, isViewed } = file;
  const isCurrent = useSyncExternalStore(currentFile.subscribe, () => currentFile.get() === path);
  return (
    <button
      type="button"
      title={path}
      aria-current={isCurrent ? "location" : undefined}
      className={`${ROW} aria-[current]:bg-accent-soft`}
      style={indent(depth)}
      onClick={() => showFile(path)}
    >
      <span aria-hidden="true" className="w-3.5 shrink-0 text-center font-mono font-semibold text-xs">
        {from ? <span className="text-accent">R</span> : LETTERS[change]}
      </span>
      <span className={clsx("flex-1 truncate", change === "deleted" && "line-through")}>
        <Revealed text={name} />
      </span>
      {isViewed && <Check role="img" aria-label="Viewed" className="size-3.5 text-success" />}
    </button>
  );
});

function Tree({ files }: { files: DiffFile[] }) {
  const [closed, setClosed] = useState<string[]>([]);
  const [limit, setLimit] = useState(SHOWN_AT_A_TIME);
  const all = useMemo(() => treeOf(files), [files]);
  const rows = all.filter(({ path }) => !closed.some((folder) => path !== folder && path.startsWith(folder)));
  return (
    <>
      {rows.slice(0, limit).map(({ file, ...row }) => {
        if (file) return <FileRow key={row.path} file={file} {...row} />;
        const isOpen = !closed.includes(row.path);
        return (
          <button
            key={row.path}
            type="button"
            title={row.path}
            aria-expanded={isOpen}
            className={ROW}
            style={indent(row.depth)}
            onClick={() => setClosed(isOpen ? [...closed, row.path] : closed.filter((folder) => folder !== row.path))}
          >
            <ChevronRight className={clsx("size-3.5 text-faint", isOpen && "rotate-90")} />
            <span className="truncate text-faint">
              <Revealed text={row.name} />
            </span>
          </button>
        );
      })}
      {rows.length > limit && (
        <Button variant="ghost" size="sm" aria-expanded={false} onClick={() => setLimit(limit + SHOWN_AT_A_TIME)}>
          Show more
        </Button>
      )}
    </>
  );
}

/** A page has a tree for wide screens and one in a popover, and neither should delay the first lines. */
function useHasBeenSeen() {
  const ref = useRef<HTMLElement>(null);
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    if (isSeen || !ref.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((each) => each.isIntersecting) && startTransition(() => setSeen(true)),
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [isSeen]);
  return [isSeen, ref] as const;
}

export function FileTree({ files }: { files: DiffFile[] }) {
  const [isSeen, ref] = useHasBeenSeen();
  const [filter, setFilter] = useState("");
  const groups = useMemo(() => {
    const wanted = fold(filter.trim());
    return isSeen ? groupsOf(files.filter(({ path }) => fold(path).includes(wanted))) : [];
  }, [files, filter, isSeen]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a key that presses one of its buttons makes a click too.
    <nav
      ref={ref}
      aria-label="Files"
      className="min-h-7 text-sm"
      // A popover closes on any click, which is right only for choosing a file.
      onClick={(event) => (event.target as Element).closest("button:not([aria-expanded])") || event.stopPropagation()}
    >
      {files.length >= FILTERED_FROM && (
        <Input
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          className="mb-1 text-sm -outline-offset-2"
          onChange={({ target }) => startTransition(() => setFilter(target.value))}
        />
      )}
      {groups.map(({ name, files }) => (
        <div key={name}>
          <p className="px-1.5 pt-2 pb-1 font-medium text-ink text-xs empty:hidden">{GROUPS[name]}</p>
          <Tree files={files} />
        </div>
      ))}
      {filter && groups.length === 0 && <p className="px-1.5 py-2 text-faint">No file’s path has that text.</p>}
    </nav>
  );
}
