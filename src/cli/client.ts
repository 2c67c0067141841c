/** A client for the server that this checkout, or the environment, is connected to. */
export async function openClient() {
  const { findCheckout } = await import("@/connector/repositories/checkout");
  const { createClient } = await import("@/connector/repositories/client");
  const { requireConnection } = await import("@/connector/repositories/connection");
  const { identify } = await import("@/connector/repositories/identify");
  const checkout = findCheckout();
  const connection = requireConnection(checkout);
  const target = checkout ? await identify(checkout) : undefined;
  return { client: createClient(connection), url: connection.url, checkout, target };
}

/** The top folder of the worktree that the command runs in. */
export const worktree = async () => (await import("@/connector/repositories/checkout")).requireCheckout().worktree;
