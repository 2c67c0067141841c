import type { Tool } from "../tool";
import { reviewTools } from "./reviews";
import { taskTools } from "./tasks";

export const TOOLS: Tool[] = [...reviewTools, ...taskTools];
