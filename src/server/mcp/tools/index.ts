import type { Tool } from "../tool";
import { handOff } from "./hand-offs";
import { reviewTools } from "./reviews";
import { taskTools } from "./tasks";

export const TOOLS: Tool[] = [...reviewTools, ...taskTools, handOff];
