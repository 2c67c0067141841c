/** How long an MCP tool waits at most, unless its client is known to allow more. The shortest timeout of any is 60 s. */
export const MAX_WAIT_SECONDS = 45;
