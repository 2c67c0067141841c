// The tab's one socket. It keeps a cursor into each project's log, so that it can ask for exactly what it missed.

import type { ManagerOptions, Socket } from "socket.io-client";
import { connection } from "@/components/platform/data/connection";
import { dropDrafts } from "@/components/platform/data/draft-store";
import { goToSignIn, invalidate, queryClient, readAccount, trpc } from "@/components/platform/data/trpc";
import { presence, viewing } from "@/components/reviews/presence";
import type { ClientMessages, LiveUpdate, ServerMessages } from "@/lib/platform/live";
import { reportAttention } from "./attention";
import { requireSamePerson } from "./forget";
import { applyTopic, applyUpdate, refetchAllButAccount, refetchWhatMayBeMissed, setWaiter } from "./updates";

/** A drop that heals within this long is not worth a notice. */
const QUIET_DROP_MS = 1_500;
/** A socket that gives no answer for this long has died unnoticed, as after sleep. */
const ANSWER_MS = 8_000;
const LONGEST_RETRY_MS = 3_000;

type SocketOptions = Partial<ManagerOptions>;
type TabSocket = Socket<ServerMessages, ClientMessages>;

let socket: TabSocket | undefined;
let offlineTimer: ReturnType<typeof setTimeout> | undefined;
const cursors = new Map<string, number>();

function takeCursorsFromAccount() {
  cursors.clear();
  for (const { id, position } of readAccount()?.projects ?? []) cursors.set(id, position);
}

function receive(update: LiveUpdate) {
  const cursor = cursors.get(update.projectId);
  if (cursor === undefined || update.to <= cursor) return;
  if (update.from > cursor) return void catchUp(update.projectId);
  cursors.set(update.projectId, update.to);
  applyUpdate(update);
}

/** Gives false if too much was missed. */
async function askForMissed(projectId: string): Promise<boolean> {
  const update = await socket?.timeout(ANSWER_MS).emitWithAck("catchUp", projectId, cursors.get(projectId) ?? 0);
  if (update) receive(update);
  // The inbox's announcements come with events, so they were missed too.
  if (update && update.to > update.from) applyTopic("inbox", {});
  return Boolean(update);
}

/** The account comes first: its positions must be no newer than anything else in the cache. */
async function startOver() {
  await queryClient.refetchQueries(trpc.account.me.queryFilter(), { throwOnError: true });
  takeCursorsFromAccount();
  await refetchAllButAccount();
  await Promise.all([...cursors.keys()].map(askForMissed));
}

/** Closing the transport makes the socket reconnect, and catch up again. */
const reconnect = () => socket?.connected && socket.io.engine.close();

async function catchUp(...projectIds: string[]) {
  try {
    if ((await Promise.all(projectIds.map(askForMissed))).includes(false)) await startOver();
    clearTimeout(offlineTimer);
    offlineTimer = undefined;
    connection.set("live");
  } catch {
    reconnect();
  }
}

function noteDrop() {
  presence.set({ reviewId: null, people: [] });
  offlineTimer ??= setTimeout(() => connection.set("offline"), QUIET_DROP_MS);
}

function listenTo(live: TabSocket) {
  socket = live;
  let wasEnded = false;
  let isFirst = true;
  function sendView() {
    const { reviewId, typing } = viewing.get();
    if (live.connected) live.emit("view", reviewId, typing);
  }
  viewing.subscribe(sendView);
  live.on("connect", () => {
    wasEnded = false;
    sendView();
  });
  live.on("projects", (projectIds, userId) => {
    requireSamePerson(userId);
    const isSame = projectIds.length === cursors.size && projectIds.every((id) => cursors.has(id));
    // An "account" message may have been missed.
    if (isSame && !isFirst) void invalidate(trpc.account.me.queryFilter());
    void refetchWhatMayBeMissed(isFirst);
    isFirst = false;
    (isSame ? Promise.resolve() : startOver()).then(() => catchUp(...cursors.keys()), reconnect);
  });
  live.on("change", receive);
  live.on("stale", applyTopic);
  live.on("account", () => startOver().catch(reconnect));
  live.on("waiter", setWaiter);
  live.on("presence", (reviewId, people) => presence.set({ reviewId, people }));
  live.on("connect_error", () => {
    if (live.active) return noteDrop();
    // Signed out from another device. A session that only expired keeps its drafts.
    if (wasEnded) dropDrafts();
    goToSignIn();
  });
  live.on("disconnect", (reason) => {
    noteDrop();
    // The session was ended, or replaced by a change of password. Trying again tells which.
    wasEnded = reason === "io server disconnect";
    if (wasEnded) setTimeout(() => live.connect(), 500);
  });
}

async function connect(options?: SocketOptions) {
  const { io } = await import("socket.io-client");
  const live = io({
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 250,
    reconnectionDelayMax: LONGEST_RETRY_MS,
    ...options,
  });
  listenTo(live);
  reportAttention(live);
  // `npm run dev` restarts the server after an edit, which can change any answer.
  if (process.env.NODE_ENV === "development") live.io.on("reconnect", () => queryClient.invalidateQueries());
  addEventListener("offline", reconnect);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && live.connected) void catchUp(...cursors.keys());
  });
  return live;
}

let isStarted = false;

/** The account must be in the cache. `options` are for a test, which has no browser to send its cookie. */
export function startLive(options?: SocketOptions) {
  if (isStarted) return;
  isStarted = true;
  takeCursorsFromAccount();
  // The socket's own code can fail to download.
  async function tryToConnect() {
    try {
      return await connect(options);
    } catch {
      noteDrop();
      setTimeout(tryToConnect, LONGEST_RETRY_MS);
    }
  }
  return tryToConnect();
}
