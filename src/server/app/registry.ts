import { KINDS } from "@/lib/app/kinds";
import { announceEffect, remindEffect } from "@/server/activity/notifications/announce";
import { finishEffect } from "@/server/activity/notifications/finish";
import { pushEffect } from "@/server/activity/notifications/push";
import { searchErasure, searchIndexing } from "@/server/activity/search/effect";
import { dropErasedFromSearch, rebuildSearchIndex, SEARCH_INDEX_VERSION } from "@/server/activity/search/indexer";
import { resumeWebhooksEffect, webhookEffect } from "@/server/activity/webhooks/deliver";
import { agentSessions, handOffs } from "@/server/agents/areas";
import { syncSessionsWithReviews } from "@/server/agents/sessions/sync-with-reviews";
import { sessionHarnesses } from "@/server/harness/areas";
import { applyEffect } from "@/server/harness/change-sets/apply-effect";
import { members, projects } from "@/server/identity/areas";
import { issues } from "@/server/issues/areas";
import { checkEffect } from "@/server/issues/check";
import { reconcileEffect } from "@/server/issues/reconcile";
import { erasures } from "@/server/platform/events/erase";
import type { Registry } from "@/server/platform/events/registry";
import { comments, reviewArea } from "@/server/reviews/areas";
import { dropFormerMembers } from "@/server/reviews/former-members";
import { shareMentionedEffect } from "@/server/reviews/share";
import { footprints, tasks } from "@/server/tasks/areas";
import { unassignOnRoleChange } from "@/server/tasks/former-members";
import { idleSweep } from "@/server/tasks/idle";
import { withdrawLapsedApprovals } from "@/server/tasks/lapse";
import { taskListing, updateTaskListing } from "@/server/tasks/listing";
import { recheckEffect } from "@/server/tasks/recheck";
import { taskHooks } from "@/server/tasks/review-hooks";
import { syncTasksWithReviews } from "@/server/tasks/sync-with-reviews";

export const REGISTRY: Registry = {
  kinds: KINDS,
  taskHooks,
  areas: [
    erasures,
    issues,
    projects,
    members,
    tasks,
    reviewArea(KINDS),
    comments,
    agentSessions,
    sessionHarnesses,
    handOffs,
    footprints,
  ],
  indexes: [
    {
      name: "SearchEntry",
      version: SEARCH_INDEX_VERSION,
      rebuild: (db, projectId) => rebuildSearchIndex({ db, registry: REGISTRY }, projectId),
    },
    taskListing,
  ],
  // The task listing comes last, because the others change tasks.
  reactions: [
    dropFormerMembers,
    unassignOnRoleChange,
    withdrawLapsedApprovals,
    syncTasksWithReviews,
    syncSessionsWithReviews,
    dropErasedFromSearch,
    updateTaskListing,
  ],
  effects: [
    idleSweep,
    searchIndexing,
    searchErasure,
    checkEffect,
    reconcileEffect,
    announceEffect,
    remindEffect,
    pushEffect,
    finishEffect,
    webhookEffect,
    resumeWebhooksEffect,
    applyEffect,
    recheckEffect,
    shareMentionedEffect,
  ],
};
