import { Lock } from "lucide-react";
import type { ReviewDetail } from "@/components/data/hooks";
import { usePeople } from "@/components/project/people";
import { andList } from "@/lib/english";
import { isPrivate, readerIdsOf } from "@/lib/review/readers";
import { Line } from "./line";

/** Who can read a private review. Every one of them is named. */
export function Readers({ review }: { review: ReviewDetail }) {
  const { me, members, mayWrite, nameOf } = usePeople();
  if (!isPrivate(review)) return null;
  const ids = readerIdsOf(review).filter((id) => members.some((member) => member.id === id));
  const names = ids.map((id) => (id === me.id ? "you" : nameOf(id)));
  const isOwner = me.id === review.ownerId;
  return (
    <Line icon={Lock} title={`Only ${andList.format(names)} can read this`}>
      {members.length > ids.length &&
        (isOwner
          ? mayWrite && "To bring a teammate in, mention them with @ in a comment. They can then read all of it."
          : "Only the agent’s owner can bring somebody in. Nobody else hears of your mentions.")}
    </Line>
  );
}
