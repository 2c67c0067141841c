import { needForHost } from "@/lib/changes/consent";
import { executesAnything } from "@/lib/changes/executes";
import type { Order } from "@/lib/changes/operations";
import { FORMER_MEMBER } from "@/lib/project/membership";
import { currentVersion } from "@/lib/review/review";
import type { Db } from "../db/client";
import { idSince } from "../events/pseudonyms";
import { peopleOf } from "../project/present";
import type { Opened } from "./find";

export const hostIdOf = (db: Db, { content, version, workplace }: Opened) =>
  idSince(db, workplace.projectId, content.hostId, version.at);

/** The member who paired the change set's checkout, and what they allow there. */
export async function hostOf(db: Db, opened: Opened) {
  const { content, workplace } = opened;
  const checkout = await db.checkout.findUnique({ where: { id: workplace.checkoutId } });
  const people = await peopleOf(db, workplace.projectId);
  const terms = {
    teammatesMayApply: checkout?.teammatesMayApply ?? false,
    executes: executesAnything(content.changes),
  };
  const hostId = await hostIdOf(db, opened);
  const personOf = (userId: string) => {
    const { name = FORMER_MEMBER, email = "unknown" } = people.find(({ id }) => id === userId) ?? {};
    return { name, email };
  };
  const obstacleFor = (userId: string) => needForHost({ ...terms, isHost: userId === hostId }, personOf(hostId).name);
  return { hostId, ...terms, personOf, obstacleFor };
}

export async function orderFor(db: Db, opened: Opened, applierId: string, attempt: string): Promise<Order> {
  const { review, content, workplace } = opened;
  const { number, digest, votes } = currentVersion(review);
  const { hostId, teammatesMayApply, personOf } = await hostOf(db, opened);
  return {
    version: {
      id: review.id,
      number,
      digest,
      content: JSON.stringify(content),
      target: JSON.stringify(workplace.target),
    },
    attempt,
    approvers: votes.filter(({ decision }) => decision === "approved").map(({ userId }) => personOf(userId)),
    applier: { ...personOf(applierId), isHost: applierId === hostId },
    teammatesMayApply,
  };
}
