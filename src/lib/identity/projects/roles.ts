export const ROLES = ["owner", "reviewer", "viewer"] as const;
export type Role = (typeof ROLES)[number];

export interface Person {
  id: string;
  role: Role;
}

export const mayReview = (role: Role) => role !== "viewer";

/** The Claude Code permission modes that a person can choose for after their agent's plan is approved. */
export const APPROVAL_MODES = ["acceptEdits", "auto", "default"] as const;
export type ApprovalMode = (typeof APPROVAL_MODES)[number];
