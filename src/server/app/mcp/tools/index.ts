import type { Tool } from "../tool";
import { changeSetTools } from "./change-sets";
import { handOff } from "./hand-offs";
import { draftIssueTool } from "./issues";
import { reviewTools } from "./reviews";
import { taskTools } from "./tasks";

export const TOOLS: Tool[] = [...reviewTools, ...taskTools, ...changeSetTools, handOff, draftIssueTool];
