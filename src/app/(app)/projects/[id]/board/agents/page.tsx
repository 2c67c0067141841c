"use client";

import { useCurrentProject } from "@/components/project/current-project";
import { SessionList } from "@/components/session/session-list";
import { Toolbar } from "../toolbar";

export default function AgentsPage() {
  return (
    <>
      <Toolbar open="agents" />
      <div className="gutter max-w-3xl py-4">
        <SessionList projectId={useCurrentProject().id} />
      </div>
    </>
  );
}
