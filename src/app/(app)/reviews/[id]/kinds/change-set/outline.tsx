import { useMemo } from "react";
import { Counts, fileAnchorOf } from "@/components/changes/file-diffs";
import { OUTLINE_ITEM, useCurrentAnchor } from "@/components/document/outline";
import type { View } from "../../reading/use-view";
import { useChangeSet } from "./data";

const folderOf = (path = "") => path.slice(0, path.lastIndexOf("/") + 1);

/** The files in the order of the diff, each run of them under its folder. */
export function Outline({ id, view }: { id: string; view: View }) {
  const { files } = useChangeSet(id, view);
  const current = useCurrentAnchor(useMemo(() => files.map((_, index) => fileAnchorOf(index)), [files]));
  return (
    <nav aria-label="Files" className="text-sm">
      {files.map((file, index) => {
        const folder = folderOf(file.path);
        return (
          <div key={file.path}>
            {folder && folder !== folderOf(files[index - 1]?.path) && (
              <p className="wrap-anywhere px-2 pt-2 pb-0.5 text-faint text-xs">{folder}</p>
            )}
            <button
              type="button"
              title={file.path}
              aria-current={fileAnchorOf(index) === current ? "location" : undefined}
              className={`${OUTLINE_ITEM} flex w-full items-center justify-between gap-2 ${folder ? "pl-4" : "pl-2"}`}
              onClick={() => document.getElementById(fileAnchorOf(index))?.scrollIntoView()}
            >
              <span className="truncate">{file.path.slice(folder.length)}</span>
              <Counts {...file} />
            </button>
          </div>
        );
      })}
    </nav>
  );
}
