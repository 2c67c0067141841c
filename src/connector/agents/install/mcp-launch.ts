import { commandFor } from "./launcher";

/** How an agent starts `countersign mcp`: with no PATH and no token, finding its checkout from its working folder. */
export const mcpLaunch = () => commandFor("main.js", "mcp");
