import { Choices } from "@/components/platform/ui/choices";
import type { ApprovalMode } from "@/lib/identity/projects/roles";
import { APPROVAL_MODE_OPTIONS } from "./approval-modes";

const OPTIONS = {
  ...APPROVAL_MODE_OPTIONS,
  unset: { label: "Set no mode", description: "Claude Code decides, and may stop to ask before each edit." },
};

type Props = {
  label: string;
  /** Null is the choice "Set no mode", and undefined is no choice yet. */
  value: ApprovalMode | null | undefined;
  onChange: (mode: ApprovalMode | null) => void;
};

export function ApprovalModeChoices({ label, value, onChange }: Props) {
  return (
    <Choices
      label={label}
      options={OPTIONS}
      value={value === undefined ? null : (value ?? "unset")}
      onChange={(choice) => onChange(choice === "unset" ? null : choice)}
    />
  );
}
