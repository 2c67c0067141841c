import { installCommand } from "@/lib/platform/client-package";
import { Refusal } from "@/lib/platform/refusal";
import { OLDEST_CLIENT, RELEASE, releaseIn } from "@/lib/platform/release";
import { isOlder } from "@/lib/platform/versions";

/** Null for a client that is recent enough, or that names no release, as browsers and scripts do not. */
export function refusalOfClient(given: unknown, server: string): Refusal | null {
  const release = releaseIn(given);
  if (!release || !isOlder(release, OLDEST_CLIENT)) return null;
  return new Refusal(
    // Not "invalid", which a hook treats as something that the model can fix.
    "conflict",
    `This countersign command (${release}) is too old for the server (${RELEASE}), which needs ${OLDEST_CLIENT} or later. ` +
      `To upgrade, run \`${installCommand(server)}\`, or \`git pull && npm link\` if you installed it from a clone. ` +
      "Then run `countersign connect` in this repository.",
  );
}
