import { useMutation } from "@tanstack/react-query";
import { type DraftView, invalidateDraft } from "@/components/issues/queries";
import { trpc } from "@/components/platform/data/trpc";
import { useLostResponse } from "../../use-lost-response";

/** Redacts and keeps findings of the version on the screen, one action at a time. */
export function useFindings({ id, digest, findings }: DraftView) {
  const options = { onSettled: () => invalidateDraft(id) };
  const redaction = useMutation(trpc.issue.redact.mutationOptions(options));
  const keeping = useMutation(trpc.issue.keep.mutationOptions(options));
  const isBusy = redaction.isPending || keeping.isPending;
  const named = (keys?: string[]) => findings.filter(({ key, keptById }) => (keys ? keys.includes(key) : !keptById));
  const redactionError = useLostResponse(redaction, ({ keys }) => named(keys).length === 0);
  const keepingError = useLostResponse(keeping, ({ keys, keep }) =>
    named(keys).every(({ keptById }) => Boolean(keptById) === keep),
  );
  return {
    error: redaction.submittedAt > keeping.submittedAt ? redactionError : keepingError,
    /** Without a key, these apply to all open findings. */
    isRedacting: (key?: string) => redaction.isPending && redaction.variables.keys?.[0] === key,
    redact: (key?: string) => isBusy || redaction.mutate({ id, digest, keys: key ? [key] : undefined }),
    keep: (key: string, keep: boolean) => isBusy || keeping.mutate({ id, digest, keys: [key], keep }),
  };
}

export type FindingActions = ReturnType<typeof useFindings>;
