import type { Decider } from "@/lib/platform/events/decider";
import { pseudonymAt } from "@/lib/platform/events/pseudonym";
import { Refusal } from "@/lib/platform/refusal";
import type { Role } from "./roles";

interface Membership {
  userId: string;
  /** Null once removed. The row stays, so that their past decisions keep a name. */
  role: Role | null;
  /** The project no longer shows who they were. */
  erased?: true;
  /** One for each erasure: the id under which what they did before it is shown. */
  pseudonyms?: string[];
}

export const FORMER_MEMBER = "A former member";
export const ERASED_MEMBER = "Erased member";

type MembershipEvent =
  | { type: "member.added" | "member.role_set"; userId: string; role: Role }
  | { type: "member.removed" | "member.erased"; userId: string; role: null };

type MembershipCommand =
  | { type: "add"; userId: string; role: Role }
  | { type: "change"; role: Role | null; ownerCount: number }
  | { type: "erase" };

export const membershipDecider: Decider<Membership, MembershipCommand, MembershipEvent> = {
  decide(membership, command) {
    if (command.type === "add") {
      if (membership?.role) throw new Refusal("conflict", "This account is a member of the project already.");
      return [{ type: "member.added", userId: command.userId, role: command.role }];
    }
    if (command.type === "erase" && membership) {
      return membership.erased ? [] : [{ type: "member.erased", userId: membership.userId, role: null }];
    }
    if (command.type === "erase" || !membership?.role)
      throw new Refusal("not_found", "This person is not a member of the project.");
    const { role, ownerCount } = command;
    const { userId } = membership;
    if (role === membership.role) return [];
    if (membership.role === "owner" && ownerCount === 1) {
      throw new Refusal("conflict", "A project needs an owner. Make somebody else an owner first.");
    }
    return [role ? { type: "member.role_set", userId, role } : { type: "member.removed", userId, role }];
  },

  evolve(membership, { type, userId, role }, { position }) {
    const { pseudonyms } = membership ?? {};
    if (type !== "member.erased") return { userId, role, ...(pseudonyms && { pseudonyms }) };
    return { userId, role, erased: true, pseudonyms: [...(pseudonyms ?? []), pseudonymAt(position)] };
  },
};
