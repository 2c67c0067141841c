import { applyEffect } from "../changes/carry-out";
import { checkEffect } from "../issue/check";
import { reconcileEffect } from "../issue/reconcile";
import { announceEffect, remindEffect } from "../notification/announce";
import { finishEffect } from "../notification/finish";
import { pushEffect } from "../notification/push";
import { recheckEffect } from "../review/recheck";
import { shareMentionedEffect } from "../review/share";
import { searchErasure, searchIndexing } from "../search/effect";
import { idleSweep } from "../task/idle";
import { webhookEffect } from "../webhook/deliver";
import type { Effect } from "./effect";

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
