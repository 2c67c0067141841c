import type { Preset } from "@/lib/identity/projects/approval-presets";

export const PRESET_WORDS: Record<Preset, { label: string; description: string }> = {
  by_risk: {
    label: "Authors approve low-risk plans",
    description:
      "A teammate approves the rest, such as a plan that names sign-in, CI or migration files, or has a destructive command.",
  },
  alone: {
    label: "Anyone approves, even their own",
    description: "One approval, and the author’s counts. Nobody else has to look.",
  },
  teammate: {
    label: "A teammate always approves",
    description: "One approval, never the author’s. Plans cannot be approved in the terminal.",
  },
  two: { label: "Two teammates approve", description: "Two approvals, neither from the author." },
};
