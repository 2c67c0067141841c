import {
  BookOpen,
  Bot,
  FileDiff,
  FileText,
  LayoutDashboard,
  ListChecks,
  type LucideIcon,
  MessageSquareWarning,
  MessagesSquare,
  PackageCheck,
  Sparkles,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import { type FileKind, isPersonal } from "@/lib/harness/paths";
import type { HarnessFile } from "@/lib/harness/report";

export interface View {
  label: string;
  /** Relative to `/projects/<id>/harness`. */
  path: string;
  icon: LucideIcon;
  /** Explains the view to a newcomer. If set, the page gets a heading. */
  about?: string;
  /** The files that it lists. */
  kinds?: FileKind[];
  /** The view also shows when there is no scan, so it cannot call `useStudio`. */
  standsAlone?: boolean;
}

export const CONTENT_VIEWS: View[] = [
  {
    label: "Root context",
    path: "/context",
    icon: FileText,
    about: "The instructions that a session reads before it does anything.",
    kinds: ["context", "import", "rule"],
  },
  {
    label: "Agents",
    path: "/agents",
    icon: Bot,
    about: "Specialists with a prompt, a model and tools of their own.",
    kinds: ["agent"],
  },
  {
    label: "Skills",
    path: "/skills",
    icon: Sparkles,
    about: "Procedures that an agent loads when it needs them, and slash commands.",
    kinds: ["skill", "command", "support"],
  },
  {
    label: "Tools",
    path: "/tools",
    icon: Wrench,
    about: "Everything that runs on a developer’s machine: scripts, hooks and MCP servers.",
    kinds: ["tool", "hook", "settings", "mcp"],
  },
  {
    label: "Project docs",
    path: "/docs",
    icon: BookOpen,
    about: "What agents read to find their way in the code, and whether it is up to date.",
    kinds: ["doc", "generated"],
  },
];

export const VIEW_GROUPS: { title?: string; views: View[] }[] = [
  {
    views: [
      { label: "Overview", path: "", icon: LayoutDashboard },
      {
        label: "Findings",
        path: "/findings",
        icon: ListChecks,
        about: "Problems and risks that the last scan found in the harness’s files.",
      },
    ],
  },
  {
    title: "Contents",
    views: CONTENT_VIEWS,
  },
  {
    title: "Improve",
    views: [
      { label: "Engineer", path: "/engineer", icon: MessagesSquare },
      { label: "Proposed changes", path: "/changes", icon: FileDiff, standsAlone: true },
      { label: "VCM feedback", path: "/feedback", icon: MessageSquareWarning, standsAlone: true },
    ],
  },
  {
    title: "Maintenance",
    views: [
      {
        label: "Harness status",
        path: "/status",
        icon: PackageCheck,
        about: "The part of the harness that an installer keeps up to date, and each checkout’s copy.",
        kinds: ["manifest", "other"],
      },
      {
        label: "Sessions",
        path: "/sessions",
        icon: SquareTerminal,
        about: "A running agent keeps the harness that it started with. See which ones are behind.",
      },
    ],
  },
];

export const VIEWS = VIEW_GROUPS.flatMap(({ views }) => views);

type Thing = { kind: FileKind | "event" | "server"; name: string };

/** The items that a view counts. Skill resources are skipped, and a settings file counts as its hooks and servers. */
export const thingsIn = ({ kinds }: View, files: HarnessFile[]) =>
  files.flatMap(({ kind, name, path, digest, status, hooks, servers }): Thing[] => {
    if (!kinds?.includes(kind) || kind === "support" || (status === "missing" && !digest)) return [];
    if (kind !== "settings" && kind !== "mcp") return [{ kind, name }];
    return [
      ...servers.map((server) => ({ kind: "server" as const, name: server.name })),
      ...(isPersonal(path) ? [] : hooks).map(({ event }) => ({ kind: "event" as const, name: event })),
    ];
  });
