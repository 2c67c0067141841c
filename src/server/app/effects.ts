import { announceEffect, remindEffect } from "@/server/activity/notifications/announce";
import { finishEffect } from "@/server/activity/notifications/finish";
import { pushEffect } from "@/server/activity/notifications/push";
import { searchErasure, searchIndexing } from "@/server/activity/search/effect";
import { webhookEffect } from "@/server/activity/webhooks/deliver";
import { applyEffect } from "@/server/harness/change-sets/carry-out";
import { checkEffect } from "@/server/issues/check";
import { reconcileEffect } from "@/server/issues/reconcile";
import type { Effect } from "@/server/platform/effects/effect";
import { shareMentionedEffect } from "@/server/reviews/share";
import { idleSweep } from "@/server/tasks/idle";
import { recheckEffect } from "@/server/tasks/recheck";

export const EFFECTS: Effect[] = [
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
  applyEffect,
  recheckEffect,
  shareMentionedEffect,
];
