import { membershipDecider } from "@/lib/identity/projects/membership";
import { projectDecider } from "@/lib/identity/projects/project";
import type * as Tables from "@/server/platform/db/generated/client";
import { defineArea } from "@/server/platform/events/area";
import { MEMBER_AREA } from "@/server/platform/events/pseudonyms";

export const projects = defineArea<Tables.Project>("Project", 4)(projectDecider, () => ({}));
export const members = defineArea<Tables.Member>(MEMBER_AREA, 2)(membershipDecider, ({ userId, role }) => ({
  userId,
  role,
}));
