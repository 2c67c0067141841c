/** Where a proposal would take effect. */
export interface Target {
  machine: string;
  /** The name that the project shows it by. */
  repository: string;
  worktree: string;
  branch: string | null;
  /** Absent if the machine could not tell which repository it is. Then `repository` is the clone's folder. */
  repositoryId?: string;
  /** The name of the clone's folder. */
  folder?: string;
}
