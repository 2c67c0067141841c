import { FileQuestionMark } from "lucide-react";
import { codeOf } from "@/components/platform/data/trpc";
import { ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";

/** Whether the error means that the item does not exist or the user cannot read it. */
export const isMissing = (error: unknown) => codeOf(error) === "NOT_FOUND" || codeOf(error) === "BAD_REQUEST";

export function NotHere({ noun }: { noun: string }) {
  return (
    <EmptyState
      icon={FileQuestionMark}
      title={`This ${noun} is not here`}
      action={<ButtonLink href="/">Go to the inbox</ButtonLink>}
    >
      The link may be wrong, or the {noun} belongs to a project that you are not in. Its owner can invite you.
    </EmptyState>
  );
}
