import { refreshDecider } from "@/lib/harness/refresh/decider";
import type * as Tables from "@/server/platform/db/generated/client";
import { defineArea } from "@/server/platform/events/area";

export const sessionHarnesses = defineArea<Tables.SessionHarness>("SessionHarness", 2)(refreshDecider, () => ({}));
