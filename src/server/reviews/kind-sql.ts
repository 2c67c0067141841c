import type { KindName } from "@/lib/reviews/kinds/traits";
import { Prisma } from "@/server/platform/db/generated/client";

/** A condition on the Review table. The names are written out, because a parameter would not match a partial index. */
export const kindIn = (kinds: KindName[]) => Prisma.raw(`kind IN (${kinds.map((kind) => `'${kind}'`).join(", ")})`);
