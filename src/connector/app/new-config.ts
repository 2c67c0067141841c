import type { Checkout } from "@/connector/repositories/checkout";
import type { Setup } from "@/connector/repositories/config";
import { DEFAULT_WAIT_MS } from "@/connector/reviews/wait";

/** The earlier choices, combined with the current paths of this checkout. */
export const setupFor = ({ root, commonDir }: Checkout, earlier?: Setup): Setup => ({
  hookedFolders: [],
  waitMs: DEFAULT_WAIT_MS,
  ...earlier,
  root,
  commonDir,
  path: process.env.PATH ?? "",
  gated: false,
  permissionPrompts: false,
});
