"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ClipboardList } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { optionsOf } from "@/components/platform/data/queries";
import { CopyBlock } from "@/components/platform/ui/copy-button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { Select } from "@/components/platform/ui/field";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { Notice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Filters } from "@/components/reviews/list/filter-select";
import { setUrlFilter } from "@/components/reviews/list/url-filters";
import { FaultList } from "@/components/state-files/fault-list";
import { workbenchQueries } from "@/lib/app/page-queries";
import { AgentState } from "./agent-state";
import { Items } from "./items";

const FILES = ["agent_state", "task_board"] as const;

export default function WorkbenchPage() {
  const projectId = useCurrentProject().id;
  const queries = workbenchQueries(projectId, useSearchParams());
  const query = useQuery({ ...optionsOf(queries.workbench), placeholderData: keepPreviousData });
  const { data: checkouts = [] } = useQuery(optionsOf(queries.checkouts));
  const { chosen, worktreeIds = [] } = query.data ?? {};
  const places = checkouts.flatMap(({ machine, online, worktrees }) =>
    worktrees
      .filter(({ id }) => worktreeIds.includes(id))
      .map(({ id, branch, path }) => ({ id, online, label: `${branch ?? path} on ${machine}` })),
  );
  const isOffline = places.some(({ id, online }) => id === chosen?.worktreeId && !online);
  return (
    <>
      {chosen && (
        <Filters>
          <Select
            aria-label="Worktree"
            value={chosen.worktreeId}
            onChange={({ target }) => setUrlFilter("at", target.value)}
          >
            {places.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </Select>
        </Filters>
      )}
      <div className="gutter flex flex-col gap-4 py-4">
        {!query.data && <NotLoaded query={query} />}
        {chosen === null && (
          <EmptyState
            icon={ClipboardList}
            title="No workbench yet"
            action={<CopyBlock label="the command" text="countersign state init" />}
          >
            A connected repository’s task_board.json and agent_state.json show here as its agents change them. To make
            them, run this in it.
          </EmptyState>
        )}
        {chosen && (
          <>
            {FILES.filter((file) => chosen[file].faults.length > 0).map((file) => (
              <Notice key={file} tone="danger" title={`${file}.json is not valid`}>
                {chosen[file].shown && "Its last good state is shown."}
                <FaultList faults={chosen[file].faults} />
              </Notice>
            ))}
            {chosen.agent_state.shown && <AgentState state={chosen.agent_state.shown} />}
            {chosen.task_board.shown && (
              <Items board={chosen.task_board.shown} activeId={chosen.agent_state.shown?.activeId} />
            )}
            <p className="text-faint text-sm">
              Changed <RelativeTime date={chosen.changedAt} />.{" "}
              {isOffline
                ? "Its checkout is offline, so this may be out of date."
                : "This is the agent’s own to-do list, read from task_board.json and agent_state.json. Change it in the repository."}
            </p>
          </>
        )}
      </div>
    </>
  );
}
