import { applyEffect } from "../changes/carry-out";
import { announceEffect, remindEffect } from "../notification/announce";
import { finishEffect } from "../notification/finish";
import { pushEffect } from "../notification/push";
import { searchIndexing } from "../search/effect";
import { idleSweep } from "../task/idle";
import { webhookEffect } from "../webhook/deliver";
import type { Effect } from "./effect";

export const EFFECTS: Effect[] = [
  idleSweep,
  searchIndexing,
  announceEffect,
  remindEffect,
  pushEffect,
  finishEffect,
  webhookEffect,
  applyEffect,
];
