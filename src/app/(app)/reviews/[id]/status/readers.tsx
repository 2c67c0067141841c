import { useMutation } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Dialog } from "@/components/platform/ui/dialog";
import { Menu, MenuItem } from "@/components/platform/ui/menu";
import { ErrorNotice } from "@/components/platform/ui/notice";
import type { ReviewDetail } from "@/components/reviews/queries";
import { andList } from "@/lib/platform/text/english";
import { isPrivate, readerIdsOf } from "@/lib/reviews/readers";
import { useWriteOptions } from "../review-data";
import { Line } from "./line";

function RemoveReader({ id, guestIds }: { id: string; guestIds: string[] }) {
  const { nameOf } = usePeople();
  const { mutate, error, reset } = useMutation(trpc.review.unshare.mutationOptions(useWriteOptions(id)));
  return (
    <>
      <Menu
        label="Readers"
        trigger={(props) => (
          <Button size="sm" variant="ghost" className="-mr-2 text-accent!" {...props}>
            Change
          </Button>
        )}
      >
        {guestIds.map((userId) => (
          <MenuItem key={userId} onSelect={() => mutate({ id, userId })}>
            Remove {nameOf(userId)}
          </MenuItem>
        ))}
      </Menu>
      {error && (
        <Dialog title="Could not remove this reader" onClose={reset}>
          <ErrorNotice error={error} />
        </Dialog>
      )}
    </>
  );
}

/** Names everyone who can read a private review. */
export function Readers({ review }: { review: ReviewDetail }) {
  const { me, members, mayWrite, nameOf } = usePeople();
  if (!isPrivate(review)) return null;
  const ids = readerIdsOf(review).filter((id) => members.some((member) => member.id === id));
  const names = ids.map((id) => (id === me.id ? "you" : nameOf(id)));
  const isOwner = me.id === review.ownerId;
  const { guestIds = [] } = review;
  return (
    <Line
      icon={Lock}
      title={`Only ${andList.format(names)} can read this`}
      action={isOwner && guestIds.length > 0 && <RemoveReader id={review.id} guestIds={guestIds} />}
    >
      {members.length > ids.length &&
        (isOwner
          ? mayWrite && "To share this with a teammate, mention them with @ in a comment. They can then read all of it."
          : "Only the agent’s owner can share this. Your mentions notify only people who can already read it.")}
    </Line>
  );
}
