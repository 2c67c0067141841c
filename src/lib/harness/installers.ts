export const INSTALLER_IDS = ["vcm", "countersign"] as const;
export type Installer = (typeof INSTALLER_IDS)[number];

export const INSTALLERS = {
  vcm: {
    label: "VCM",
    manifest: ".ai/vcm-harness-manifest.json",
    commitSubject: "chore(vcm-harness): update fixed harness",
    bootstrapSkill: ".claude/skills/vcm-harness-bootstrap/SKILL.md",
  },
  countersign: {
    label: "Countersign",
    manifest: ".ai/countersign-harness-manifest.json",
    commitSubject: "Update the fixed harness",
    bootstrapSkill: ".claude/skills/countersign-bootstrap/SKILL.md",
  },
} satisfies Record<Installer, Record<string, string>>;

/** How much of a file is the installer's: a block, all of it, or some keys. A derived file is written by a tool. */
export const OWNERSHIPS = ["managed-block", "whole-file", "json-merge", "derived-artifact"] as const;
export type Ownership = (typeof OWNERSHIPS)[number];
