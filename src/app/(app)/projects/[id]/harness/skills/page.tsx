"use client";

import { Sparkles } from "lucide-react";
import { EmptyState } from "@/components/platform/ui/empty-state";
import type { HarnessFile } from "@/lib/harness/report";
import { FileList, IN_PLUGINS } from "../parts/file-list";
import { useFiles } from "../studio";

export default function Skills() {
  const files = useFiles("skill", "command", "support");
  if (files.length === 0) {
    return (
      <EmptyState icon={Sparkles} title="No skills or commands">
        The scan looked in .claude/, .agents/, .codex/, .gemini/, .opencode/, .github/, skills/ and plugins/. Add one as
        .claude/skills/NAME/SKILL.md.
      </EmptyState>
    );
  }
  const own = (wanted: HarnessFile["kind"]) => files.filter(({ kind, plugin }) => kind === wanted && !plugin);
  return (
    <>
      <FileList
        title="Fixed skills"
        description="The installer manages these files completely."
        items={own("skill").filter(({ managed }) => managed)}
      />
      <FileList
        title="Project skills"
        description="Every session knows their descriptions, and loads the rest when it needs one."
        items={own("skill").filter(({ managed }) => !managed)}
      />
      <FileList
        title="Commands"
        description="A person runs these by typing a slash and the name."
        items={own("command")}
      />
      <FileList
        title="Plugin skills and commands"
        description={IN_PLUGINS}
        items={files.filter(({ plugin }) => plugin)}
      />
      <FileList
        title="Skill resources"
        description="A skill's references and scripts."
        items={own("support")}
        first={5}
      />
    </>
  );
}
