import type { TaskGateDecision } from "@/lib/state-files/devflow/schema";
import { Fact } from "./part";
import { exactTime } from "./past";

export function Receipt({ receipt }: { receipt: TaskGateDecision }) {
  const digests = { Contract: receipt.contractDigest, State: receipt.stateFingerprint, Receipt: receipt.receiptDigest };
  return (
    <dl>
      <Fact name="Decided">{exactTime(receipt.decidedAt)}</Fact>
      <Fact name="At revision">{receipt.stateRevision}</Fact>
      {Object.entries(digests).map(([name, digest]) => (
        <Fact key={name} name={name}>
          <code title={digest} className="block select-all truncate font-mono text-muted text-xs">
            {digest}
          </code>
        </Fact>
      ))}
    </dl>
  );
}
