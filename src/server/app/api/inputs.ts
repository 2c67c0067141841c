import { z } from "zod";
import { digestField, idField } from "@/lib/platform/fields";

export const byId = z.object({ id: idField });
export const inProject = z.object({ projectId: idField });

export const byDigest = byId.extend({ digest: digestField });
