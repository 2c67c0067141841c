import { digestOf } from "@/lib/platform/digest";

// Both keys cover the member, so that nobody's agent can pose as a teammate's session or worktree.
export const sessionKeyOf = (userId: string, sessionId: string) => digestOf([userId, sessionId]);
export const worktreeKeyOf = (userId: string, { machine, worktree }: { machine: string; worktree: string }) =>
  digestOf([userId, machine, worktree]);
