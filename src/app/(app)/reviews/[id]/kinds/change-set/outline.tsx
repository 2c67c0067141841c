import { useMemo } from "react";
import { fileAnchorOf } from "@/components/harness/change-sets/file-diffs";
import { OUTLINE_ITEM, useCurrentAnchor } from "@/components/platform/document/outline";
import { Counts } from "@/components/platform/ui/counts";
import { groupBy } from "@/lib/platform/group";
import type { View } from "../../reading/use-view";
import { useChangeSet } from "./data";

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export function Outline({ id, view }: { id: string; view: View }) {
  const { files } = useChangeSet(id, view);
  const current = useCurrentAnchor(useMemo(() => files.map((_, index) => fileAnchorOf(index)), [files]));
  return (
    <nav aria-label="Files" className="text-sm">
      {[...groupBy([...files.entries()], ([, { path }]) => folderOf(path))].map(([folder, inFolder]) => (
        <div key={folder} className="not-first:mt-2">
          <p className="wrap-anywhere px-2 py-1 font-medium text-faint text-xs empty:hidden">{folder}</p>
          {inFolder.map(([index, file]) => (
            <button
              key={file.path}
              type="button"
              title={file.path}
              aria-current={fileAnchorOf(index) === current ? "location" : undefined}
              className={`${OUTLINE_ITEM} flex w-full items-center justify-between gap-2 ${folder ? "pl-4" : "pl-2"}`}
              onClick={() => document.getElementById(fileAnchorOf(index))?.scrollIntoView()}
            >
              <span className={file.action === "delete" ? "truncate line-through" : "truncate"}>
                {file.path.slice(folder.length)}
              </span>
              <Counts {...file} />
            </button>
          ))}
        </div>
      ))}
    </nav>
  );
}
