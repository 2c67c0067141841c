// Fetches a checkout's stops and messages whenever the server says that there are new ones, and reports what became of them.
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CLIENT_ADAPTERS } from "@/connector/agents/adapters/client-adapters";
import {
  handOver,
  hasMod,
  interruptedAt,
  mailboxOf,
  openLetters,
  post,
  postStop,
} from "@/connector/agents/mailbox/mailbox";
import { INTERRUPTED } from "@/connector/agents/mailbox/names";
import { reportFiles } from "@/connector/agents/sessions/files";
import { commandsOf } from "@/connector/agents/sessions/processes";
import { sessionReports } from "@/connector/agents/sessions/reports";
import { runningSessions, type Watched, watchedFolder, watchedIn } from "@/connector/agents/sessions/watched";
import { saveStopOrders, stopsOn } from "@/connector/agents/stops/orders";
import { resumptions } from "@/connector/agents/stops/resume";
import { touchInbox } from "@/connector/harness/refresh/inbox";
import { coalesce } from "@/connector/platform/coalesce";
import { loadMasking } from "@/connector/platform/mask";
import { isRunning } from "@/connector/platform/process";
import { Watcher } from "@/connector/platform/watcher";
import { createClient } from "@/connector/repositories/client";
import { type CheckoutConfig, readConfig } from "@/connector/repositories/config";
import type { Link } from "@/connector/repositories/link";
import { failedAs, isOutage } from "@/connector/repositories/request";
import { MAX_COMMAND_LENGTH, MAX_COMMANDS } from "@/lib/agents/sessions/work";
import { groupBy } from "@/lib/platform/group";
import { clip } from "@/lib/platform/text/clip";
import { closeDialog } from "./end-turn";
import { reportHeartbeats } from "./sessions";

const ASK_MS = 5_000;
const AGAIN_AFTER_MS = 1_000;

export function followOrders(config: CheckoutConfig, link: Link, log: (message: string) => void, signal: AbortSignal) {
  const client = createClient(config.connection);
  const { session: server } = client;
  const within = () => ({ signal: AbortSignal.timeout(ASK_MS) });
  /** What the server was last told of each stopped session. */
  const reported = new Map<string, unknown>();
  /** The last interruption that was reported of each session. */
  const interruptions = new Map<string, number>();
  const startedAt = Date.now();
  let askedFor: Watched[] = [];
  const runningIds = () => runningSessions(config).map(({ sessionId }) => sessionId);

  /** Runs one at a time, and again in a moment if it returns true or the server could not be reached. */
  function job(work: () => Promise<unknown>) {
    let timer: NodeJS.Timeout | undefined;
    const run = coalesce(async () => {
      clearTimeout(timer);
      if (signal.aborted) return;
      const isDue = await work().catch((error) => {
        // A server from before this feature refuses the call.
        if (!isOutage(error) && !failedAs("refused", error)) log(error.message);
        return isOutage(error) && link.connected;
      });
      if (isDue === true) timer = setTimeout(run, AGAIN_AFTER_MS).unref();
    });
    return run;
  }

  async function shownCommandsOf({ pid, make }: Watched) {
    // Only Claude Code's commands can be told from its other processes.
    if (make) return undefined;
    const commands = (await commandsOf(pid))?.slice(0, MAX_COMMANDS);
    if (!commands?.length || !config.setup.shares) return commands?.map(() => null);
    const { redactCredentials } = await loadMasking();
    return commands.map((command) => clip(redactCredentials(command), MAX_COMMAND_LENGTH));
  }

  /** Repeats for as long as a stopped agent has a command running. */
  const reportStops = job(async () => {
    let isBusy = false;
    for (const session of runningSessions(config)) {
      const { sessionId } = session;
      const stopIds = (await stopsOn(config, sessionId)).map(({ id }) => id);
      if (stopIds.length === 0) {
        reported.delete(sessionId);
        continue;
      }
      const report = { sessionId, stopIds, commands: await shownCommandsOf(session) };
      // A call that had passed the hooks may start its command a moment after the stop.
      const isNew = !isDeepStrictEqual(report, reported.get(sessionId));
      isBusy ||= isNew || Boolean(report.commands?.length);
      if (isNew) await server.update.mutate(report, within());
      reported.set(sessionId, report);
    }
    return isBusy;
  });

  const reportDeliveries = job(async () => {
    mailboxes.setFolders(runningIds().map(mailboxOf));
    const open = openLetters(config);
    for (const { sessionId, progress } of open) if (progress === "returned") touchInbox(config, sessionId);
    const ended = open.filter(({ progress }) => progress === "delivered" || progress === "refused");
    for (const [sessionId, letters] of groupBy(ended, ({ sessionId }) => sessionId)) {
      const deliveries = letters.map(({ id, progress, machineTime }) => ({
        id,
        machineTime,
        delivery: progress as "delivered" | "refused",
      }));
      await server.update.mutate({ sessionId, deliveries }, within());
      for (const { confirm } of letters) confirm();
    }
  });

  const reportInterruptions = job(async () => {
    for (const sessionId of runningIds()) {
      const machineTime = interruptedAt(sessionId);
      if (machineTime <= (interruptions.get(sessionId) ?? startedAt)) continue;
      interruptions.set(sessionId, machineTime);
      await sessionReports.sendInTurn(config, { sessionId, event: "interrupted", machineTime }, machineTime);
      if (config.setup.shares) await reportFiles({ config, client, input: { session_id: sessionId } });
    }
  });

  const sendLetters = job(async () => {
    for (const session of runningSessions(config)) {
      const { send } = CLIENT_ADAPTERS[session.make ?? "claude"];
      if (send) await handOver(session.sessionId, (letter) => send(session, letter, config), log);
    }
  });

  const fetchOrders = job(async () => {
    askedFor = runningSessions(config);
    const sessionIds = askedFor.map(({ sessionId }) => sessionId);
    const { messages, ...orders } = await server.orders.mutate({ sessionIds }, within());
    // An answer can arrive after `disconnect`.
    if (signal.aborted || !readConfig(config.folder)) return;
    saveStopOrders(config, orders);
    for (const session of askedFor)
      for (const { id, isHold } of await stopsOn(config, session.sessionId))
        if (!isHold && postStop(session.sessionId, id))
          closeDialog(config, session).catch((error) => log(error.message));
    for (const message of messages)
      if (post(config, message) && !hasMod(message.sessionId)) touchInbox(config, message.sessionId);
    // A stop that was inherited here can have been reported before the server had it.
    reported.clear();
    void sendLetters();
    void reportStops();
    void reportDeliveries();
    void reportInterruptions();
  });

  /** So that a message or a stop for an agent that was killed does not wait for the next poll to say so. */
  const reportKilled = job(
    async () =>
      watchedIn(config).some(({ pid }) => !isRunning(pid)) && void (await reportHeartbeats(config, Date.now())),
  );

  const mailboxes = new Watcher((path) =>
    basename(path) === INTERRUPTED ? reportInterruptions() : reportDeliveries(),
  );
  // A resumed session has its old id and a new process.
  const isNew = ({ sessionId, pid }: Watched) =>
    !askedFor.some((was) => was.sessionId === sessionId && was.pid === pid);
  const sessions = new Watcher(() => runningSessions(config).some(isNew) && fetchOrders());
  mkdirSync(watchedFolder(config), { recursive: true, mode: 0o700 });
  sessions.setFolders([watchedFolder(config)]);
  signal.addEventListener("abort", () => {
    for (const watcher of [mailboxes, sessions]) watcher.setFolders([]);
  });

  const sendQueued = job(() =>
    sessionReports
      .flush(config)
      .then(() => resumptions.flush(config))
      .then(() => {}),
  );
  link.on("orders", (projectId) => {
    if (projectId === (config.setup.projectId ?? projectId)) void fetchOrders().then(reportKilled);
  });
  link.on("projects", () => {
    void fetchOrders();
    void sendQueued();
  });
  return fetchOrders();
}
