import { FileText, MessageCircleQuestionMark, SquareTerminal } from "lucide-react";

export const REVIEW_KINDS = {
  plan: { label: "Plan", icon: FileText },
  question: { label: "Question", icon: MessageCircleQuestionMark },
  permission: { label: "Permission", icon: SquareTerminal },
} as const;

export function KindIcon({ kind, className = "text-faint" }: { kind: keyof typeof REVIEW_KINDS; className?: string }) {
  const { label, icon: Icon } = REVIEW_KINDS[kind];
  return <Icon role="img" aria-label={label} className={className} />;
}
