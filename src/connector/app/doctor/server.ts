import { isServed } from "@/connector/agents/daemon/address";
import { logFile } from "@/connector/agents/daemon/control";
import { hasBetterNetwork } from "@/connector/agents/daemon/network";
import {
  type Check,
  CONNECT_AGAIN,
  checking,
  type Finding,
  failed,
  ok,
  skipped,
  warning,
} from "@/connector/platform/finding";
import type { Checkout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { findConnection } from "@/connector/repositories/connection";
import { failedAs } from "@/connector/repositories/request";
import { currentSandbox } from "@/connector/repositories/sandbox";
import { mayReview } from "@/lib/identity/projects/roles";
import { installCommand } from "@/lib/platform/client-package";
import { RELEASE } from "@/lib/platform/release";
import { compareVersions } from "@/lib/platform/versions";

const inTime = () => ({ signal: AbortSignal.timeout(5_000) });

function compareWith(theirs: string, url: string): Finding {
  const order = compareVersions(RELEASE, theirs);
  if (order === 0) return ok(`This command and the server are both Countersign ${RELEASE}.`);
  const remedy =
    order < 0
      ? `Run \`${installCommand(url)}\`, or update a full installation as you installed it.`
      : "Update the server.";
  return warning(`This command is Countersign ${RELEASE}, and the server is ${theirs}.`, remedy);
}

async function askServer(checkout: Checkout | null): Promise<[server: Finding, token?: Finding, version?: Finding]> {
  const connection = findConnection(checkout);
  if (!connection)
    return [failed("This checkout is not connected to a server.", "Run `countersign connect URL` here.")];
  const answers = ok(`${connection.url} answers.`);
  try {
    const {
      user,
      project,
      role,
      version: theirs,
    } = await createClient(connection).agent.whoami.query(undefined, inTime());
    const whose = `It is ${user.name}'s, as ${role} of ${project.name}.`;
    const token = mayReview(role)
      ? ok(whose)
      : failed(`${whose} A viewer's agents cannot propose.`, "Ask an owner to make you a reviewer.");
    return [answers, token, compareWith(theirs, connection.url)];
  } catch (error) {
    const { message } = error as Error;
    if (failedAs("unreachable", error) || failedAs("not_countersign", error)) {
      const remedy = currentSandbox()
        ? "Run `countersign doctor` in your own terminal, outside the sandbox."
        : "Start it with `countersign serve`, give its address with `countersign connect URL`, or check HTTPS_PROXY and NO_PROXY.";
      return [failed(message, remedy)];
    }
    const unset = process.env.COUNTERSIGN_TOKEN
      ? "Unset COUNTERSIGN_TOKEN, or set a valid one."
      : "Run `countersign connect` here for a new one.";
    return [answers, failed(failedAs("unauthorized", error) ? "The server does not accept it." : message, unset)];
  }
}

export async function checkServer(checkout: Checkout | null): Promise<Check[]> {
  const asking = askServer(checkout);
  const server = await checking("server", async () => (await asking)[0]);
  const [, token = skipped("It needs the server."), versions = skipped("It needs the server and a token.")] =
    await asking.catch(() => []);
  return [server, { name: "token", ...token }, { name: "version", ...versions }];
}

export async function checkConnector(config: CheckoutConfig): Promise<Finding> {
  const log = logFile();
  if (!(await isServed(config))) {
    return failed(
      "It is not running.",
      `Run \`countersign connect\` here, or give an agent a prompt. Its last log is ${log}.`,
    );
  }
  if (await hasBetterNetwork(config)) {
    return failed(
      "It cannot reach the server, because it was started with other proxy or certificate variables than this terminal has.",
      CONNECT_AGAIN,
    );
  }
  return ok(`It is running. Its log is ${log}.`);
}
