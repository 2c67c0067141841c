import { z } from "zod";
import { idField } from "@/lib/fields";

export const byId = z.object({ id: idField });
export const inProject = z.object({ projectId: idField });
