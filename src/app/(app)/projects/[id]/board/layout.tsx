"use client";

import { FileUp, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { PeopleProvider } from "@/components/identity/project/people";
import { ProjectHeader } from "@/components/identity/project/project-header";
import { Button } from "@/components/platform/ui/button";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import { mayReview } from "@/lib/identity/projects/roles";
import { ImportTask } from "./import-task";
import { NewTask } from "./new-task";
import { Views } from "./views";

function Actions() {
  const [dialog, setDialog] = useState<"new" | "import">();
  const close = () => setDialog(undefined);
  useShortcut("c", () => setDialog("new"));
  return (
    <>
      <Button variant="ghost" icon={FileUp} onClick={() => setDialog("import")}>
        <span className="max-sm:sr-only">Import</span>
      </Button>
      <Button variant="primary" icon={Plus} title="New task (C)" onClick={() => setDialog("new")}>
        <span className="max-sm:sr-only">New task</span>
      </Button>
      {dialog === "new" && <NewTask onClose={close} />}
      {dialog === "import" && <ImportTask onClose={close} />}
    </>
  );
}

export default function BoardLayout({ children }: { children: ReactNode }) {
  const project = useCurrentProject();
  return (
    <PeopleProvider project={project}>
      <ProjectHeader title="Board">{mayReview(project.role) && <Actions />}</ProjectHeader>
      <Views />
      {children}
    </PeopleProvider>
  );
}
