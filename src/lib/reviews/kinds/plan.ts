import { filledTextField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { titleOf } from "@/lib/platform/markdown/title";
import { namedPaths } from "@/lib/platform/paths/named-paths";
import { minutesToRead } from "@/lib/platform/text/reading-time";
import { PLAN_RULES } from "../validation/rules";
import type { Kind } from "./kind";

export const PLAN = "plan";

export const planContent = filledTextField("The plan", LIMITS.document);

export const plan: Kind<string> = {
  content: planContent,
  revisable: true,
  title: titleOf,
  markdown: (markdown) => markdown,
  minutes: minutesToRead,
  rules: PLAN_RULES,
  paths: ({ text, worktree }) => namedPaths(text, worktree),
  instruction: (decision, who) =>
    ({
      approved: `${who} approved the plan.`,
      change_requested: `${who} reviewed the plan and requested changes. Do not start the work. Revise the plan, then submit it again.`,
      rejected: `${who} rejected the plan. Stop: do not carry it out, and do not submit it again unless you are asked to.`,
    })[decision],
};
