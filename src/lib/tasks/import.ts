import { digestOf } from "@/lib/platform/digest";
import type { ContentRef } from "@/lib/platform/events/decider";
import { titleOf } from "@/lib/platform/markdown/title";
import { hasSucceeded } from "@/lib/state-files/devflow/check";
import { objectiveOf } from "@/lib/state-files/devflow/design";
import { bareDigest, isSealed } from "@/lib/state-files/devflow/digests";
import type { State } from "@/lib/state-files/devflow/schema";
import type { Imported } from "./events";
import type { Place } from "./task";

type Put = (value: unknown) => ContentRef;

/** A consistent state, taken apart so that `exportState` puts the same one together again. */
export function importOf(state: State, put: Put): Omit<Imported, "type" | "review" | keyof Place> {
  const { status, revision, risk, resumeTo, resumeReason, planApproval, design, intake, shape, assurance, ...others } =
    state;
  const { history, historySummary, ...rest } = others;
  const putIfAny = (value: unknown) => (value === undefined ? null : put(value));
  const contract = shape?.contract ?? {};
  const namesContract = contract.digest === rest.contractDigest && isSealed(contract, "digest", bareDigest);
  return {
    importKey: digestOf(state),
    importedRef: put(rest),
    historyRef: put({ history, historySummary }),
    designRef: put(design),
    intakeRef: putIfAny(intake),
    shapeRef: putIfAny(shape),
    assuranceRef: putIfAny(assurance),
    receiptRef: putIfAny(planApproval),
    titleRef: put(titleOf(objectiveOf(design) || state.taskId)),
    reasonRef: putIfAny(resumeReason),
    status,
    revision,
    risk,
    resumeTo: resumeTo ?? null,
    contractDigest: (namesContract && rest.contractDigest) || null,
    succeeded: hasSucceeded(state),
  };
}
