import type { GateDecision } from "@/lib/devflow/schema";
import { Fact } from "./part";
import { exactTime } from "./past";

export function Receipt({ receipt }: { receipt: GateDecision }) {
  const digests = { Contract: receipt.contractDigest, State: receipt.stateFingerprint, Receipt: receipt.receiptDigest };
  return (
    <dl className="rounded-xl border px-4 py-2">
      <Fact name="Decided">
        {exactTime(receipt.decidedAt)}, at revision {receipt.stateRevision}
      </Fact>
      {Object.entries(digests).map(([name, digest]) => (
        <Fact key={name} name={name}>
          <code className="select-all font-mono text-muted text-xs">{digest}</code>
        </Fact>
      ))}
    </dl>
  );
}
