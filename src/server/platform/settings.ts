import { resolve } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { emailField, nameField, passwordField } from "@/lib/platform/fields";
import { issuerField, type OidcSettings } from "./oidc-settings";

export interface ServerFlags {
  port?: string;
  host?: string;
  publicUrl?: string;
  dataDir?: string;
}

const PORT_RULE = "Use a port number from 0 to 65535.";

const port = z.coerce.number(PORT_RULE).int(PORT_RULE).min(0, PORT_RULE).max(65535, PORT_RULE);
const secret = z.string().min(16, "Use at least 16 characters.");
const logLevel = z.enum(["info", "warn", "error"], "Use info, warn or error.");

const publicUrl = z
  .url({ protocol: /^https?$/, error: "Use a full address, such as https://countersign.example.com.", abort: true })
  .transform((text) => new URL(text))
  .refine(
    (url) => url.href === `${url.origin}/`,
    "Use an address with no path: Countersign needs a host name of its own.",
  )
  .transform((url) => url.origin);

const apiUrl = z
  .url({ protocol: /^https?$/, error: "Use a full address, such as https://github.example.com/api/v3." })
  .transform((url) => url.replace(/\/+$/, ""));

const hostList = z
  .string()
  .transform((text) =>
    text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  )
  .refine(
    (hosts) => hosts.every((host) => /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/.test(host)),
    "Use host names with commas between them, such as ntfy.internal,10.0.0.5:8080.",
  );

function read<Value>(name: string, schema: z.ZodType<Value>, given: string | undefined): Value {
  const result = schema.safeParse(given || undefined);
  if (!result.success) throw new Error(`${name}: ${result.error.issues[0]?.message}`);
  return result.data;
}

const fromEnvironment = <Value>(name: string, schema: z.ZodType<Value>) =>
  read(name, schema.optional(), process.env[name]);

/** A flag wins over the variable of the same meaning. */
const fromFlag = <Value>(flag: string, given: string | undefined, schema: z.ZodType<Value>) =>
  given
    ? read(`--${flag}`, schema, given)
    : fromEnvironment(`COUNTERSIGN_${flag.replace("-", "_").toUpperCase()}`, schema);

function readAdmin() {
  const email = fromEnvironment("COUNTERSIGN_ADMIN_EMAIL", emailField);
  const password = fromEnvironment("COUNTERSIGN_ADMIN_PASSWORD", passwordField);
  if (email && password) return { email, password };
  if (email || password)
    throw new Error("Set both COUNTERSIGN_ADMIN_EMAIL and COUNTERSIGN_ADMIN_PASSWORD, or neither.");
}

function readOidc(): OidcSettings | undefined {
  const issuer = fromEnvironment("COUNTERSIGN_OIDC_ISSUER", issuerField);
  const clientId = fromEnvironment("COUNTERSIGN_OIDC_CLIENT_ID", z.string());
  const clientSecret = fromEnvironment("COUNTERSIGN_OIDC_CLIENT_SECRET", z.string());
  const name = fromEnvironment("COUNTERSIGN_OIDC_NAME", nameField) ?? "single sign-on";
  if (issuer && clientId && clientSecret) return { issuer, clientId, clientSecret, name };
  if (issuer || clientId || clientSecret)
    throw new Error(
      "Set all of COUNTERSIGN_OIDC_ISSUER, COUNTERSIGN_OIDC_CLIENT_ID and COUNTERSIGN_OIDC_CLIENT_SECRET, or none.",
    );
}

export function readSettings(flags: ServerFlags) {
  return {
    port: fromFlag("port", flags.port, port) ?? 4400,
    host: fromFlag("host", flags.host, z.string()) ?? "127.0.0.1",
    publicUrl: fromFlag("public-url", flags.publicUrl, publicUrl),
    dataDir: resolve(fromFlag("data-dir", flags.dataDir, z.string()) ?? envPaths("countersign", { suffix: "" }).data),
    databaseUrl: fromEnvironment("DATABASE_URL", z.string().regex(/^postgres(ql)?:\/\//, "Use a postgres:// address.")),
    secret: fromEnvironment("COUNTERSIGN_SECRET", secret),
    metricsToken: fromEnvironment("COUNTERSIGN_METRICS_TOKEN", secret),
    // In a terminal, a line for each request would bury the set-up link.
    logLevel: fromEnvironment("COUNTERSIGN_LOG_LEVEL", logLevel) ?? (process.stderr.isTTY ? "warn" : "info"),
    allowedHosts: fromEnvironment("COUNTERSIGN_ALLOWED_HOSTS", hostList) ?? [],
    githubApiUrl: fromEnvironment("COUNTERSIGN_GITHUB_API_URL", apiUrl) ?? "https://api.github.com",
    admin: readAdmin(),
    oidc: readOidc(),
  };
}

export type Settings = ReturnType<typeof readSettings>;

const THIS_MACHINE = ["127.0.0.1", "::1", "0.0.0.0", "::"];

export function urlOf({ publicUrl, host, port }: Settings): string {
  const name = THIS_MACHINE.includes(host) ? "localhost" : host;
  return publicUrl ?? `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}
