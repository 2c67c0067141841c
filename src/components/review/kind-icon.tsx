import {
  Bug,
  FileDiff,
  FileText,
  GitPullRequestArrow,
  type LucideIcon,
  MessageCircleQuestionMark,
  ScrollText,
  Split,
  SquareTerminal,
} from "lucide-react";
import { KIND_LABELS, type KindName } from "@/lib/review/kinds/labels";

export const KIND_ICONS: Record<KindName, LucideIcon> = {
  plan: FileText,
  question: MessageCircleQuestionMark,
  permission: SquareTerminal,
  exemption: GitPullRequestArrow,
  contract: ScrollText,
  change_set: FileDiff,
  issue_draft: Bug,
  intake_decision: Split,
  shape_decision: Split,
  profile_choice: Split,
};

export function KindIcon({ kind, className = "text-faint" }: { kind: KindName; className?: string }) {
  const Icon = KIND_ICONS[kind];
  return <Icon role="img" aria-label={KIND_LABELS[kind].name} className={className} />;
}
