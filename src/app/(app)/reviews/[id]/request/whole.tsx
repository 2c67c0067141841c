import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { Revealed } from "@/components/platform/ui/revealed";
import type { ReviewDetail } from "@/components/reviews/queries";
import { useWriteOptions } from "../review-data";

type WholeProps = { id: string; request: NonNullable<ReviewDetail["request"]> };

const TEXT = "wrap-anywhere whitespace-pre-wrap [unicode-bidi:plaintext]";
const LEFT_OUT = { private: "Some of it stays on a private machine.", removed: "Some of it has been removed." };

export default function Whole({ id, request: { entries, gap } }: WholeProps) {
  const { me, nameOf } = usePeople();
  const [isRemoving, setRemoving] = useState(false);
  const close = () => setRemoving(false);
  const remove = useMutation(trpc.review.removeRequest.mutationOptions({ ...useWriteOptions(id), onSuccess: close }));
  const mayRemove = me.role === "owner" || entries.some(({ ownerId }) => ownerId === me.id);
  return (
    <>
      <ol className="relative mt-0.5 divide-y">
        {entries.map(({ text, question, isCut, ownerId }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: entries are only ever added at the end.
          <li key={index} className="py-2 first:pt-0">
            {question && (
              <p className={`${TEXT} mb-1 text-muted`}>
                <span className="block font-medium">The agent’s question</span>
                <Revealed text={question} />
              </p>
            )}
            {(question || index > 0) && (
              <p className="font-medium text-muted">
                <bdi>{nameOf(ownerId)}</bdi> {question ? "answered" : "added"}
              </p>
            )}
            <p className={TEXT}>
              <Revealed text={text} />
              {isCut && <span className="block text-faint">The rest was too long to send.</span>}
            </p>
          </li>
        ))}
      </ol>
      <div className="flex min-h-8 items-center gap-3 border-t pt-1 text-faint">
        <p className="flex-1">Everyone in this project can read this. {gap && LEFT_OUT[gap]}</p>
        {mayRemove && (
          <Button variant="ghost" size="sm" className="-mr-2" onClick={() => setRemoving(true)}>
            Remove
          </Button>
        )}
      </div>
      {isRemoving && (
        <ConfirmDialog
          title="Remove the request?"
          action="Remove"
          mutation={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={close}
        >
          The prompts and answers are erased from this plan for good. The plan and its approvals stay as they are.
        </ConfirmDialog>
      )}
    </>
  );
}
