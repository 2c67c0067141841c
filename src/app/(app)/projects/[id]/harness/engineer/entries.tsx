import clsx from "clsx";
import {
  Ban,
  FileDiff,
  FileText,
  ListChecks,
  LoaderCircle,
  type LucideIcon,
  MessageSquareWarning,
  Search,
} from "lucide-react";
import { memo } from "react";
import { Document } from "@/components/platform/document/document";
import { Avatar } from "@/components/platform/ui/avatar";
import { ButtonLink } from "@/components/platform/ui/button";
import { Link } from "@/components/platform/ui/link";
import { Revealed } from "@/components/platform/ui/revealed";
import type { Control, EntryView } from "@/lib/harness/engineer/engineer";

const TOOLS: Record<string, { icon: LucideIcon; done: string; failed: string }> = {
  Read: { icon: FileText, done: "Read", failed: "Could not read" },
  Glob: { icon: Search, done: "Listed", failed: "Could not list" },
  Grep: { icon: Search, done: "Searched for", failed: "Could not search for" },
  harness_status: { icon: ListChecks, done: "Read the harness’s status", failed: "Could not read the status" },
  propose_changes: { icon: FileDiff, done: "Proposed a change set", failed: "A change set was refused:" },
  discard_changes: { icon: FileDiff, done: "Discarded a change set", failed: "Could not discard a change set" },
  draft_issue: { icon: MessageSquareWarning, done: "Drafted an issue", failed: "An issue draft was refused" },
};

const CONTROLLED: Record<Control, string> = {
  start: "started it",
  resume: "resumed it",
  restart: "started a new conversation",
  stop: "stopped it",
  interrupt: "interrupted it",
};

function ToolCall({ tool, text, outcome, reviewId, failure }: Extract<EntryView, { kind: "tool" }>) {
  const name = tool.replace("mcp__countersign__", "");
  const { icon, done, failed } = (Object.hasOwn(TOOLS, name) && TOOLS[name]) || {
    icon: Ban,
    done: name,
    failed: `Was refused the tool ${name}`,
  };
  const Icon = outcome === "running" ? LoaderCircle : outcome === "failed" ? Ban : icon;
  if (reviewId) {
    return (
      <div className="my-2 flex items-center gap-3 rounded-lg border bg-raised px-3 py-2 shadow-control">
        <Icon className="text-accent" />
        <p className="min-w-0 flex-1">
          <span className="block text-faint text-xs">{done}</span>
          <span className="font-medium">{text}</span>
        </p>
        <ButtonLink size="sm" href={`/reviews/${reviewId}`} aria-label={`Review ${text || "the draft"}`}>
          Review
        </ButtonLink>
      </div>
    );
  }
  return (
    <p className="flex gap-2 py-0.5 text-faint text-sm">
      <Icon
        className={clsx("mt-0.5", outcome === "running" && "animate-spin", outcome === "failed" && "text-warning")}
      />
      <span className="min-w-0">
        {outcome === "failed" ? failed : outcome === "done" && done}{" "}
        <span className="font-mono text-muted text-xs">{text}</span>
        {failure && <span className="block">{failure}</span>}
      </span>
    </p>
  );
}

export const ChatEntry = memo(function ChatEntry({ entry, name = "" }: { entry: EntryView; name?: string }) {
  switch (entry.kind) {
    case "message":
      return (
        <div className="my-3 rounded-lg bg-subtle px-3 py-2.5">
          <p className="mb-1 flex items-center gap-2 font-medium text-sm">
            <Avatar name={name} size="sm" />
            <span className="truncate">{name}</span>
            {entry.reviewId && (
              <Link href={`/reviews/${entry.reviewId}`} className="link ml-auto shrink-0 font-normal">
                The change set
              </Link>
            )}
          </p>
          <p className="whitespace-pre-wrap">
            <Revealed text={entry.text} />
          </p>
        </div>
      );
    case "reply":
      return (
        <div className="my-2 [&_.md>:last-child]:mb-0 [&_.md]:text-base!">
          <Document html={entry.html ?? ""} />
        </div>
      );
    case "tool":
      return <ToolCall {...entry} />;
    default:
      return (
        <p className="my-2 text-center text-faint text-xs">
          {entry.kind === "note" ? entry.text : `${name} ${CONTROLLED[entry.control]}`}
        </p>
      );
  }
});
