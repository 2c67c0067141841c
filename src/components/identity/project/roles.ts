import type { Role } from "@/lib/identity/projects/roles";

export const ROLE_OPTIONS: Record<Role, { label: string; description: string }> = {
  owner: { label: "Owner", description: "Reviews, and manages members and the policy." },
  reviewer: { label: "Reviewer", description: "Comments, decides and connects agents." },
  viewer: { label: "Viewer", description: "Reads everything, and changes nothing." },
};
