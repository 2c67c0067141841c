import { existsSync } from "node:fs";
import { join } from "node:path";
import { CLIENT_PACKAGE } from "@/lib/platform/client-package";

/** The client that a server offers has none of the server's files. This code is bundled in dist/. */
export function requireServerFiles(command: string) {
  if (existsSync(join(import.meta.dirname, "../prisma/migrations"))) return;
  throw new Error(
    `"${command}" needs the whole of Countersign, and this is only its client. Run it on the server's machine. ` +
      `To have a server here, run \`npm uninstall -g ${CLIENT_PACKAGE}\`, then \`npm link\` in a clone of Countersign. ` +
      "That installs the client too.",
  );
}
