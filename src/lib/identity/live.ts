import type { Policy } from "./projects/policy";
import type { Role } from "./projects/roles";

export interface ProjectView {
  id: string;
  name: string;
  policy: Policy;
  /** It has become a team, and no owner has yet said who approves. */
  offersPolicies: boolean;
  members: { id: string; name: string; email: string; role: Role }[];
  /** People who have left, for the names on their past comments and decisions. */
  formerMembers: { id: string; name: string; erased?: true }[];
}

declare module "@/lib/platform/live" {
  interface LiveUpdate {
    /** Present when its name, settings, members, tokens or invitations changed. */
    project?: ProjectView;
  }
  interface Topics {
    /** One of the person's devices has signed in or out, or has made a sign-in code. */
    devices: true;
  }
  interface ServerMessages {
    /** The person's own account, their list of projects or a teammate's name changed. */
    account(): void;
  }
}
