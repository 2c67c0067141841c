import type { ApprovalMode } from "@/lib/identity/projects/roles";

export const APPROVAL_MODE_OPTIONS: Record<ApprovalMode, { label: string; description: string }> = {
  acceptEdits: { label: "Accept edits", description: "Edits files freely, and asks before other commands." },
  auto: { label: "Auto", description: "Works on its own, within Claude Code's safety checks." },
  default: { label: "Ask each time", description: "Stops to ask before every edit." },
};
