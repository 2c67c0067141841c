import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, type Outputs } from "@/components/platform/data/trpc";
import { useStudio } from "../studio";
import { type DraftFile, proposalOf } from "./draft";

export type Preview = Outputs["changeSet"]["preview"];

const PAUSE_MS = 300;
let asked = 0;

/** Asks the server to check the draft whenever typing pauses. */
export function usePreview(files: DraftFile[]) {
  const { id: worktreeId, revision } = useStudio().worktree;
  const [settled, settle] = useState<{ files: DraftFile[]; turn: number } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => settle({ files, turn: ++asked }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [files]);
  const { data, error } = useQuery({
    queryKey: ["preview", worktreeId, revision, settled?.turn],
    queryFn: ({ signal }) =>
      api.changeSet.preview.mutate({ worktreeId, ...proposalOf(settled?.files ?? []) }, { signal }),
    enabled: Boolean(settled?.files.length),
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  });
  return files.length > 0 ? { preview: data, error } : { error: null };
}
