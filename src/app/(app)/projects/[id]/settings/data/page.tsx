"use client";

import { Download } from "lucide-react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { buttonClass } from "@/components/platform/ui/button-class";
import { Row, Section } from "@/components/platform/ui/settings";
import { Erasing } from "./erasing";

const FORMATS = [
  { extension: "md", label: "Markdown", description: "One document, to read or to keep in a repository." },
  { extension: "json", label: "JSON", description: "The same with ids, for scripts." },
];

export default function DataSettingsPage() {
  const { id, role } = useCurrentProject();
  return (
    <>
      <Section
        title="Export"
        description="Every review with its versions, comments and decisions. It includes your own questions and permission prompts, but not other members' private ones."
      >
        {FORMATS.map(({ extension, label, description }) => (
          <Row key={extension} label={label} description={description}>
            <a
              download
              href={`/api/export/reviews.${extension}?projectId=${id}`}
              aria-label={`Download ${label}`}
              className={buttonClass({})}
            >
              <Download /> Download
            </a>
          </Row>
        ))}
      </Section>
      {role === "owner" && <Erasing />}
    </>
  );
}
