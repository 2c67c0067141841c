import { Lock } from "lucide-react";
import { usePeople } from "@/components/identity/project/people";
import { onDemand } from "@/components/platform/ui/on-demand";
import type { ReviewDetail } from "@/components/reviews/queries";
import { andList } from "@/lib/platform/text/english";
import { isPrivate, readerIdsOf } from "@/lib/reviews/readers";
import { Line } from "./line";

const RemoveReader = onDemand(() => import("./remove-reader"));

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
