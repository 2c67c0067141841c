import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { sshHostOf } from "@/lib/repositories/remote";

const ASK_SSH_MS = 2_000;
const DOMAIN_NAME = /\.[a-z]+$/i;
const PUBLIC_HOST = /^(?:ssh\.|altssh\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|dev\.azure\.com)$/;

/** The host that an alias in the user's SSH configuration stands for, such as github.com for `github-work`. */
export async function hostBehindAlias(address: string): Promise<string | undefined> {
  const alias = sshHostOf(address);
  const config = join(homedir(), ".ssh", "config");
  if (!alias || PUBLIC_HOST.test(alias) || !existsSync(config)) return undefined;
  // -G prints the settings, and does not connect.
  const settings = await new Promise<string>((done) =>
    execFile("ssh", ["-G", "-F", config, "--", alias], { timeout: ASK_SSH_MS, windowsHide: true }, (_error, stdout) =>
      done(stdout),
    ),
  );
  const host = /^hostname (\S+)/m.exec(settings)?.[1] ?? "";
  // Keep a company's own host name even if SSH routes it through an IP address or a gateway, because CI uses that name.
  return PUBLIC_HOST.test(host) || (DOMAIN_NAME.test(host) && !DOMAIN_NAME.test(alias)) ? host : undefined;
}
