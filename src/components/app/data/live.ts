// The tab's one socket. It keeps a cursor into each project's log, so that it can ask for exactly what it missed.

import type { Socket } from "socket.io-client";
import {
  applyEngineerNews,
  applyScanNews,
  catchUpOnHarnesses,
  readCheckoutsAgain,
  readRefreshesAgain,
  readWorkbenchAgain,
} from "@/components/harness/patch";
import { dropDrafts } from "@/components/platform/data/draft-store";
import { requireSamePerson } from "@/components/platform/data/forget";
import { createStore } from "@/components/platform/data/store";
import { goToSignIn, invalidate, queryClient, trpc } from "@/components/platform/data/trpc";
import type { BrowserMessages, Change, Presence, ServerMessages } from "@/lib/platform/live";
import { UNLOGGED } from "@/lib/platform/live";
import { applyChange, readEverythingAgain, setWaiter } from "./patch";

/** A drop that heals within this long is not worth a notice. */
const QUIET_DROP_MS = 1_500;
/** A socket that gives no answer for this long has died unnoticed, as after sleep. */
const ANSWER_MS = 8_000;

export const connection = createStore<"connecting" | "live" | "offline">("connecting");
export const presence = createStore<{ reviewId: string | null; people: Presence[] }>({ reviewId: null, people: [] });

let socket: Socket<ServerMessages, BrowserMessages> | undefined;
let viewed: Parameters<BrowserMessages["view"]> = [null, false];
let offlineTimer: ReturnType<typeof setTimeout> | undefined;
const cursors = new Map<string, number>();

const myProjects = () => queryClient.getQueryData(trpc.account.me.queryKey())?.projects ?? [];

function takeCursorsFromAccount() {
  cursors.clear();
  for (const { id, position } of myProjects()) cursors.set(id, position);
}

function receive(change: Change) {
  const cursor = cursors.get(change.projectId);
  if (cursor === undefined || change.to <= cursor) return;
  if (change.from > cursor) return void catchUp(change.projectId);
  cursors.set(change.projectId, change.to);
  applyChange(change);
}

/** Gives false if what was missed could not be patched in. */
async function askForMissed(projectId: string): Promise<boolean> {
  const change = await socket?.timeout(ANSWER_MS).emitWithAck("catchUp", projectId, cursors.get(projectId) ?? 0);
  if (change) receive(change);
  return Boolean(change);
}

async function startOver() {
  await readEverythingAgain(takeCursorsFromAccount);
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

const readProcedureAgain = (procedure: string) => invalidate({ queryKey: [procedure.split(".")] });

function noteDrop() {
  presence.set({ reviewId: null, people: [] });
  offlineTimer ??= setTimeout(() => connection.set("offline"), QUIET_DROP_MS);
}

async function connect() {
  const { io } = await import("socket.io-client");
  const live: NonNullable<typeof socket> = io({
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 250,
    reconnectionDelayMax: 3_000,
  });
  socket = live;
  let wasEnded = false;
  live.on("connect", () => {
    wasEnded = false;
    live.emit("view", ...viewed);
  });
  live.on("projects", (projectIds, userId) => {
    requireSamePerson(userId);
    const isSame = projectIds.length === cursors.size && projectIds.every((id) => cursors.has(id));
    (isSame ? Promise.resolve() : startOver()).then(() => catchUp(...cursors.keys()), reconnect);
    catchUpOnHarnesses();
    for (const procedure of UNLOGGED) void readProcedureAgain(procedure);
    // A request that failed while the connection was down is not patched by anything.
    void queryClient.refetchQueries({ type: "active", predicate: ({ state }) => state.status === "error" });
  });
  live.on("change", receive);
  live.on("checkouts", readCheckoutsAgain);
  live.on("workbench", readWorkbenchAgain);
  live.on("stale", readProcedureAgain);
  live.on("scan", applyScanNews);
  live.on("refresh", readRefreshesAgain);
  live.on("engineer", applyEngineerNews);
  live.on("account", () => startOver().catch(reconnect));
  live.on("devices", () => invalidate(trpc.device.pathFilter()));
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

  // `npm run dev` restarts the server after an edit, which can change any answer.
  if (process.env.NODE_ENV === "development") live.io.on("reconnect", () => queryClient.invalidateQueries());

  addEventListener("offline", reconnect);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && live.connected) void catchUp(...cursors.keys());
  });
}

let isStarted = false;

export function startLive() {
  if (isStarted) return;
  isStarted = true;
  takeCursorsFromAccount();
  connect().catch(noteDrop);
}

export function view(reviewId: string | null, typing: boolean) {
  viewed = [reviewId, typing];
  if (socket?.connected) socket.emit("view", ...viewed);
}
