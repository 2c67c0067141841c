/** What agents set in the shells that they start. A variable that people set themselves, such as CODEX_HOME, is no sign. */
const AGENT_VARIABLES = [
  "AI_AGENT",
  "CLAUDECODE",
  "CODEX_SANDBOX",
  "CODEX_THREAD_ID",
  "COPILOT_CLI",
  "CURSOR_AGENT",
  "GEMINI_CLI",
  "OPENCODE",
];

/** For a command that gives access to accounts. It stops a helpful agent, and not one that hides what it is. */
export function refuseInsideAgent(command: string) {
  if (!AGENT_VARIABLES.some((name) => process.env[name])) return;
  throw new Error(
    `"${command}" gives access to people's accounts, so it does not run inside a coding agent. ` +
      "Ask the person who runs the server to run it in a terminal of their own.",
  );
}
