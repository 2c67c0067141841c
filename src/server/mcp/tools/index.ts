import type { Tool } from "../tool";
import { reviewTools } from "./reviews";

export const TOOLS: Tool[] = [...reviewTools];
