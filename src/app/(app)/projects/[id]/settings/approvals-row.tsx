import { Select } from "@/components/platform/ui/field";
import { Row } from "@/components/platform/ui/settings";
import { MAX_APPROVALS } from "@/lib/identity/projects/policy";

const COUNTS = Array.from({ length: MAX_APPROVALS }, (_, index) => index + 1);

type ApprovalsRowProps = { description?: string; approvals: number; onChange: (edit: { approvals: number }) => void };

export function ApprovalsRow({ description, approvals, onChange }: ApprovalsRowProps) {
  return (
    <Row label="Approvals needed" description={description}>
      <Select
        aria-label="Approvals needed"
        value={approvals}
        onChange={({ target }) => onChange({ approvals: Number(target.value) })}
      >
        {COUNTS.map((count) => (
          <option key={count}>{count}</option>
        ))}
      </Select>
    </Row>
  );
}
