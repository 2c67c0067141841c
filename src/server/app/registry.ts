import { KINDS } from "@/lib/app/kinds";
import { updateInbox } from "@/server/activity/inbox/items";
import { announceEffect, remindEffect } from "@/server/activity/notifications/announce";
import { finishEffect } from "@/server/activity/notifications/finish";
import { needEffect, needPushEffect } from "@/server/activity/notifications/needs-owner";
import { pushEffect } from "@/server/activity/notifications/push";
import { searchErasure, searchIndexing } from "@/server/activity/search/effect";
import { dropErasedFromSearch, rebuildSearchIndex, SEARCH_INDEX_VERSION } from "@/server/activity/search/indexer";
import { resumeWebhooksEffect, webhookEffect } from "@/server/activity/webhooks/deliver";
import { agentSessions, handOffs } from "@/server/agents/areas";
import { passCommentsToAgents } from "@/server/agents/messages/comments";
import { decisionEffect } from "@/server/agents/messages/decisions";
import { conversationSweep } from "@/server/agents/messages/expire";
import { followQuestions, questionEffect } from "@/server/agents/messages/questions";
import { presentTaskOf } from "@/server/agents/sessions/find";
import { syncSessionsWithReviews } from "@/server/agents/sessions/sync-with-reviews";
import { syncStopsWithTasks } from "@/server/agents/stops/sync-with-tasks";
import { sessionHarnesses } from "@/server/harness/areas";
import { changeSetsFor } from "@/server/harness/change-sets/applied";
import { applyEffect } from "@/server/harness/change-sets/apply-effect";
import { steeringAmong } from "@/server/harness/steering";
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
import { syncTasksWithResults } from "@/server/tasks/results/sync-with-tasks";
import { taskHooks } from "@/server/tasks/review-hooks";
import { syncTasksWithReviews } from "@/server/tasks/sync-with-reviews";

export const REGISTRY: Registry = {
  kinds: KINDS,
  taskHooks,
  presentTaskOf,
  harness: { steeringAmong, changeSetsFor },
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
    syncTasksWithResults,
    syncSessionsWithReviews,
    syncStopsWithTasks,
    passCommentsToAgents,
    followQuestions,
    updateInbox,
    dropErasedFromSearch,
    updateTaskListing,
  ],
  effects: [
    idleSweep,
    conversationSweep,
    searchIndexing,
    searchErasure,
    checkEffect,
    reconcileEffect,
    announceEffect,
    remindEffect,
    pushEffect,
    finishEffect,
    needEffect,
    needPushEffect,
    webhookEffect,
    resumeWebhooksEffect,
    applyEffect,
    recheckEffect,
    decisionEffect,
    questionEffect,
    shareMentionedEffect,
  ],
};
