import { LoaderCircle } from "lucide-react";
import type { Engineer, EngineerChat } from "@/components/harness/engineer/use-engineer";
import { Notice } from "@/components/platform/ui/notice";
import { countOf } from "@/lib/platform/text/count";

function Working({ state: { progress }, entries }: EngineerChat) {
  const turn = entries.slice(entries.findLastIndex(({ kind }) => kind === "message") + 1);
  const reads = turn.filter((entry) => entry.kind === "tool" && entry.tool === "Read" && entry.outcome === "done");
  return (
    <p className="mt-2 flex flex-wrap items-center gap-2 text-muted text-sm">
      <LoaderCircle className="animate-spin" />
      {progress ? (
        <>
          Masking the source: {progress.done.toLocaleString("en")} of {countOf(progress.total, "file")}
          <progress aria-label="Files masked" className="h-1.5" value={progress.done} max={progress.total} />
        </>
      ) : (
        `Working${reads.length > 0 ? `, ${countOf(reads.length, "file")} read` : ""}`
      )}
    </p>
  );
}

const FAULTS = {
  missing: {
    title: "Claude Code is not installed there",
    advice: (
      <>
        install it so that <code className="code">claude</code> is on the connector’s PATH, or in{" "}
        <code className="code">~/.local/bin</code>
      </>
    ),
  },
  signed_out: {
    title: "Claude Code is signed out, or its key was refused",
    advice: (
      <>
        run <code className="code">claude auth login</code>, or put a valid{" "}
        <code className="code">ANTHROPIC_API_KEY</code> under <code className="code">env</code> in{" "}
        <code className="code">~/.claude/settings.json</code>
      </>
    ),
  },
  exited: {
    title: "Claude Code exited unexpectedly",
    advice: (
      <>
        look for the cause in the connector’s log, and run <code className="code">claude update</code> if it is old
      </>
    ),
  },
};

/** Shown below the last entry: the turn's progress, or why the Engineer cannot run. */
export function Activity({ engineer: { chat, host } }: { engineer: Engineer }) {
  if (!chat || !host?.online) return null;
  if (chat.state.status === "working") return <Working {...chat} />;
  const fault = chat.state.fault && FAULTS[chat.state.fault];
  return (
    fault && (
      <Notice tone="warning" title={fault.title} className="mt-2">
        On {host.machine}, {fault.advice}. Then press Resume. The rest of the Studio works without it.
      </Notice>
    )
  );
}
