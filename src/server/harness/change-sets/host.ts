import { needForHost } from "@/lib/harness/change-sets/consent";
import { executesAnything } from "@/lib/harness/change-sets/executes";
import type { Order } from "@/lib/harness/change-sets/operations";
import { FORMER_MEMBER } from "@/lib/identity/projects/membership";
import { currentVersion } from "@/lib/reviews/review";
import { peopleOf } from "@/server/identity/projects/present";
import type { Db } from "@/server/platform/db/client";
import { idSince } from "@/server/platform/events/pseudonyms";
import type { Opened } from "./find";

export const hostIdOf = (db: Db, { content, version, destination }: Opened) =>
  idSince(db, destination.projectId, content.hostId, version.at);

/** The member who paired the change set's checkout, and what they allow there. */
export async function hostOf(db: Db, opened: Opened) {
  const { content, destination } = opened;
  const checkout = await db.checkout.findUnique({ where: { id: destination.checkoutId } });
  const people = await peopleOf(db, destination.projectId);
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
  const { review, content, destination } = opened;
  const { number, digest, votes } = currentVersion(review);
  const { hostId, teammatesMayApply, personOf } = await hostOf(db, opened);
  return {
    version: {
      id: review.id,
      number,
      digest,
      content: JSON.stringify(content),
      target: JSON.stringify(destination.target),
    },
    attempt,
    approvers: votes.filter(({ decision }) => decision === "approved").map(({ userId }) => personOf(userId)),
    applier: { ...personOf(applierId), isHost: applierId === hostId },
    teammatesMayApply,
  };
}
