/** Set where a shell stays between the agent and its hook. */
export const AGENT_PID_VARIABLE = "COUNTERSIGN_AGENT_PID";

/** The agent that started this hook or MCP server. */
export const agentPid = () => Number(process.env[AGENT_PID_VARIABLE]) || process.ppid;
