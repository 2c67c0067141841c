import { changeSet } from "./change-set";
import { contract } from "./contract";
import { exemption } from "./exemption";
import { issueDraft } from "./issue";
import type { Kind } from "./kind";
import type { KindName } from "./labels";
import { permission } from "./permission";
import { plan } from "./plan";
import { question, taskQuestion } from "./question";

export const KINDS: Record<KindName, Kind<unknown>> = {
  plan,
  question,
  permission,
  contract,
  change_set: changeSet,
  exemption,
  issue_draft: issueDraft,
  intake_decision: taskQuestion,
  shape_decision: taskQuestion,
  profile_choice: taskQuestion,
};
