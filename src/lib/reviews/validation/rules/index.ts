import { destructiveRule } from "./destructive";
import { secretRule } from "./secrets";
import { sensitivePathRule } from "./sensitive-paths";
import { verificationRule } from "./verification";

export const PLAN_RULES = [secretRule, destructiveRule, sensitivePathRule, verificationRule];
