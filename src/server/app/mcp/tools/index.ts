import type { Tool } from "../tool";
import { changeTools } from "./changes";
import { handOff } from "./hand-offs";
import { draftIssueTool } from "./issues";
import { reviewTools } from "./reviews";
import { taskTools } from "./tasks";

export const TOOLS: Tool[] = [...reviewTools, ...taskTools, ...changeTools, handOff, draftIssueTool];
