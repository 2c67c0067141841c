"use client";

import { Wrench } from "lucide-react";
import { EngineerControls } from "@/components/harness/engineer/controls";
import { EngineerStatus } from "@/components/harness/engineer/status";
import { useEngineer } from "@/components/harness/engineer/use-engineer";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useNames } from "@/components/platform/data/hooks";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { Activity } from "./activity";
import { Composer } from "./composer";
import { ChatEntry } from "./entries";
import { SetUp } from "./set-up";

export default function HarnessEngineer() {
  const { id: projectId } = useCurrentProject();
  const engineer = useEngineer(projectId);
  const names = useNames();
  const { chat, query } = engineer;
  if (!chat) return <NotLoaded query={query} />;
  return (
    <div className="grid items-start gap-8 @3xl:grid-cols-[1fr_17rem]">
      <section
        aria-label="Harness Engineer"
        className="flex h-[calc(100dvh-16.5rem)] min-h-104 min-w-0 flex-col rounded-xl border shadow-control md:h-[calc(100dvh-11.5rem)]"
      >
        <header className="flex min-h-12 flex-wrap items-center gap-x-1 gap-y-1 border-b py-1.5 pr-2 pl-4">
          <h2 className="mr-1 font-semibold max-sm:sr-only">Harness Engineer</h2>
          <span className="mr-auto flex">
            <EngineerStatus engineer={engineer} />
          </span>
          <EngineerControls projectId={projectId} engineer={engineer} />
        </header>
        {/* In a reversed column the browser itself keeps the newest in view, until somebody scrolls up. */}
        <div
          role="log"
          aria-label="Chat"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
          tabIndex={0}
          className="flex min-h-0 flex-1 flex-col-reverse overflow-y-auto -outline-offset-2"
        >
          <div className="wrap-anywhere mb-auto px-4 pt-1 pb-4">
            {chat.entries.length === 0 && !chat.state.fault && (
              <EmptyState icon={Wrench} title="Say what your agents get wrong">
                The Engineer finds the cause in the harness, and proposes a change for the team to review.
              </EmptyState>
            )}
            {chat.entries.map((entry) => (
              <ChatEntry key={entry.id} entry={entry} name={"userId" in entry ? names.get(entry.userId) : undefined} />
            ))}
            <Activity engineer={engineer} />
          </div>
        </div>
        <Composer engineer={engineer} />
      </section>
      <SetUp engineer={engineer} />
    </div>
  );
}
