import { useQueryClient } from "@tanstack/react-query";
import { useMemo } from "react";
import { useConnection } from "@/components/data/hooks";
import { codeOf, type Outputs, trpc } from "@/components/data/trpc";
import { useDraft } from "@/components/data/use-draft";

export type VersionContent = Outputs["review"]["version"];

/** The options of every mutation on this page. */
export function useWriteOptions(id: string) {
  const queryClient = useQueryClient();
  const isOffline = useConnection() === "offline";
  return {
    // The socket brings the result, unless it is down. A refusal suggests that this tab is behind.
    onSettled(_result: unknown, error: { message: string } | null) {
      if (error ? codeOf(error) : isOffline) void queryClient.invalidateQueries(trpc.review.get.queryFilter({ id }));
    },
  };
}

/** A draft that is more than one text. Null removes it. */
export function useJsonDraft<Value>(key: string): [Value | null, (value: Value | null) => void] {
  const [json, setJson] = useDraft(key);
  const value = useMemo(() => (json ? (JSON.parse(json) as Value) : null), [json]);
  return [value, (next) => setJson(next === null ? "" : JSON.stringify(next))];
}

/** `crypto.randomUUID` is missing on a plain-HTTP LAN. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
