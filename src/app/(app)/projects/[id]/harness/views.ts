import type { FileKind } from "@/lib/harness/paths";

interface View {
  label: string;
  /** Under `/projects/<id>/harness`, where its page is. */
  path: string;
  /** The files that it lists. */
  kinds?: FileKind[];
  /** It shows even when no checkout has been scanned, and so cannot call `useStudio`. */
  standsAlone?: boolean;
}

/** One line for each tab. */
export const VIEWS: View[] = [
  { label: "Overview", path: "" },
  { label: "Engineer", path: "/engineer" },
  { label: "Agents", path: "/agents", kinds: ["agent"] },
  { label: "Skills", path: "/skills", kinds: ["skill", "command", "support"] },
  { label: "Root Context", path: "/context", kinds: ["context", "import", "rule"] },
  { label: "Project Docs", path: "/docs", kinds: ["doc", "generated"] },
  { label: "Tools", path: "/tools", kinds: ["tool", "hook", "settings", "mcp"] },
  { label: "Harness Status", path: "/status", kinds: ["manifest", "other"] },
  { label: "Sessions", path: "/sessions" },
  { label: "Proposed Changes", path: "/changes", standsAlone: true },
  { label: "VCM Feedback", path: "/feedback", standsAlone: true },
  { label: "Findings", path: "/findings" },
];
