// The form control for each setup question. The server supplies the wording, order and validation.
import { PRESET_WORDS } from "@/components/identity/project/preset-words";

type Options = Record<string, { label: string; description: string }>;

export type Control = { label: string } & (
  | { options: Options }
  | { hint: string; placeholder: string; empty: string; isList?: true }
);

export const CONTROLS: Record<string, Control> = {
  approval: { label: "Approval", options: PRESET_WORDS },
  require_plan: {
    label: "Plans",
    options: {
      false: { label: "No", description: "An agent waits only when it has presented a plan." },
      true: { label: "Yes", description: "The write gate holds an agent’s edits until its plan is approved." },
    },
  },
  acceptance: {
    label: "Acceptance commands",
    hint: "One on each line. They run in your teammates’ checkouts, with those of the approved plan.",
    placeholder: "npm test",
    empty: "Only those of each plan",
    isList: true,
  },
  harness: {
    label: "Harness",
    options: {
      own: { label: "Our own files", description: "CLAUDE.md, agents and skills that no installer manages." },
      countersign: {
        label: "Countersign’s built-in harness",
        description: "Managed rules and skills beside your own, installed as a change set.",
      },
      vcm: { label: "VCM", description: "The harness that VibeCodingMaster installs and updates." },
    },
  },
  engineer_model: {
    label: "Model",
    hint: "An alias such as sonnet or opus, or a model’s full id. Leave it empty for Claude Code’s default.",
    placeholder: "Default",
    empty: "Claude Code’s default",
  },
  feedback_target: {
    label: "GitHub repository",
    hint: "Leave it empty for VCM’s repository where VCM is installed, and for none elsewhere.",
    placeholder: "owner/name",
    empty: "The default",
  },
};

export const textOf = (value: unknown) => (Array.isArray(value) ? value.join("\n") : String(value ?? ""));

export function describeValue(control: Control, value: unknown): string {
  const text = textOf(value);
  return "options" in control
    ? (control.options[text]?.label ?? "A policy of your own")
    : text.replaceAll("\n", "; ") || control.empty;
}
