import { usePeople } from "@/components/identity/project/people";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import type { ReviewDetail } from "@/components/reviews/queries";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";

export const useEditDraft = (reviewId: string) => useJsonDraft<{ base: number; text: string }>(`${reviewId}:edit`);

/** An unsaved edit can still be opened after a decision, so that its text is not lost. */
export function useMayEdit({ id, kind, state }: ReviewDetail): boolean {
  const { mayWrite } = usePeople();
  const [draft] = useEditDraft(id);
  return Boolean(mayWrite && KIND_TRAITS[kind].editable && (state === "pending" || draft));
}
