import { issueDecider } from "@/lib/issues/issue";
import type * as Tables from "@/server/platform/db/generated/client";
import { defineArea } from "@/server/platform/events/area";

export const issues = defineArea<Tables.Issue>("Issue", 2)(issueDecider, () => ({}));
