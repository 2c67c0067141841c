import { z } from "zod";
import { digestOfText } from "@/lib/platform/digest";
import { commitField, lineField } from "@/lib/platform/fields";

/** Identifies a clone's repository. A shallow or empty clone has no root commit, and a local clone has no remote. */
export const identityField = z.object({ root: commitField.nullable(), remote: lineField(500).nullable() });
export type Identity = z.infer<typeof identityField>;

export interface IdentityKeys {
  rootKey: string | null;
  remoteKey: string | null;
}

export const keysOf = ({ root, remote }: Identity): IdentityKeys => ({
  rootKey: root && digestOfText(root),
  remoteKey: remote && digestOfText(remote.toLowerCase()),
});
