"use client";

import { BookOpen } from "lucide-react";
import { EmptyState } from "@/components/platform/ui/empty-state";
import type { HarnessFile } from "@/lib/harness/report";
import { FileRow, List } from "../parts/rows";
import { useFiles } from "../studio";

type Category = NonNullable<HarnessFile["doc"]>["category"];

const GROUPS: Record<string, Category[]> = {
  Architecture: ["architecture"],
  Modules: ["module"],
  "Testing and known issues": ["testing", "issues"],
  Generated: ["module-index", "public-surface", "generated"],
};

export default function ProjectDocs() {
  const docs = useFiles("doc", "generated");
  if (docs.length === 0) {
    return (
      <EmptyState icon={BookOpen} title="No docs for agents">
        Write docs/ARCHITECTURE.md and docs/TESTING.md, or an ARCHITECTURE.md in any module. They are checked here
        against the history of the code that they describe.
      </EmptyState>
    );
  }
  return Object.entries(GROUPS).map(([title, categories]) => (
    <List key={title} title={title} items={docs.filter(({ doc }) => doc && categories.includes(doc.category))}>
      {(file) => <FileRow key={file.path} file={file} title={file.path} description={file.doc?.reason} />}
    </List>
  ));
}
