import { randomUUID } from "node:crypto";
import { createTRPCClient, httpLink } from "@trpc/client";
import { io } from "socket.io-client";
import type { AppRouter } from "../../src/server/app/api/router-type";
import { OWNER } from "./server";

export const clientFor = (url: string, headers = {}) =>
  createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] });

export const postSignIn = (url: string, credentials, headers = {}) =>
  fetch(`${url}/api/auth/sign-in/email`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(credentials),
  });

export const cookieOf = (response: Response) =>
  response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");

export async function signIn(url: string, { email, password }) {
  const response = await postSignIn(url, { email, password });
  if (!response.ok) throw new Error(`Sign-in failed with ${response.status}: ${await response.text()}`);
  const { user } = await response.json();
  const headers = { cookie: cookieOf(response) };
  return { id: user.id as string, name: user.name as string, email, password, headers, api: clientFor(url, headers) };
}

export type Person = Awaited<ReturnType<typeof signIn>>;

type Role = "owner" | "reviewer" | "viewer";

/** A project through which accounts are made. `headers` are those of its owner. */
export interface Founders {
  url: string;
  projectId: string;
  headers: { cookie: string };
}

async function newMember({ url, projectId, headers }: Founders, name: string, role: Role) {
  const credentials = { email: `${randomUUID().slice(0, 8)}@example.com`, password: "member-password" };
  await clientFor(url, headers).member.create.mutate({ projectId, name, role, ...credentials });
  return signIn(url, credentials);
}

/** Somebody who is in no project, and so sees nothing of other tests. Only a project can make an account. */
export async function newPerson(through: Founders, name: string) {
  const person = await newMember(through, name, "viewer");
  await person.api.member.remove.mutate({ projectId: through.projectId, userId: person.id });
  return person;
}

/**
 * A new project. Its owner is the server's first account, unless `owner` is given.
 * Signing in is slow by design, so tests that share a server can pass on an earlier team's owner.
 */
export async function createTeam(
  { url }: { url: string },
  { name = "Storefront", owner = undefined as Person | undefined } = {},
) {
  const creator = owner ?? (await signIn(url, OWNER));
  const { id: projectId } = await creator.api.project.create.mutate({ name });

  async function addAgent(member = creator, tokenName = "Laptop") {
    const { id, token } = await member.api.token.create.mutate({ projectId, name: tokenName });
    const headers = { authorization: `Bearer ${token}` };
    return {
      id,
      token,
      headers,
      api: clientFor(url, headers),
      env: { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token },
    };
  }

  const addMember = (memberName = "Second Reviewer", role: Role = "reviewer") =>
    newMember({ url, projectId, headers: creator.headers }, memberName, role);

  return { projectId, owner: creator, agent: await addAgent(), addAgent, addMember };
}

export async function foundersOf({ url }: { url: string }): Promise<Founders> {
  const { projectId, owner } = await createTeam({ url });
  return { url, projectId, headers: owner.headers };
}

export type Team = Awaited<ReturnType<typeof createTeam>>;

/** A socket that has joined its rooms, with every change that it has heard. Rejects if the server refuses it. */
export async function listen(url: string, headers = {}) {
  const socket = io(url, { transports: ["websocket"], extraHeaders: headers, reconnection: false, forceNew: true });
  const changes = [];
  socket.on("change", (change) => changes.push(change));
  const next = (name: string) => new Promise<unknown[]>((done) => socket.once(name, (...values) => done(values)));
  await new Promise((joined, refused) => socket.once("projects", joined).once("connect_error", refused));
  return { socket, changes, next };
}

/** How a call was refused. Fails if it was not. */
export async function refusalOf(call: Promise<unknown>) {
  const error = await call.then(
    () => null,
    (thrown) => thrown,
  );
  if (!error) throw new Error("The call was not refused.");
  return { code: error.data?.code, message: error.message };
}

/** The project's export of its reviews, as "md" or "json". */
export const downloadReviews = (url: string, team: Team, extension: string, headers: object = team.owner.headers) =>
  fetch(`${url}/api/export/reviews.${extension}?projectId=${team.projectId}`, { headers: { ...headers } });
