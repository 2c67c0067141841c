import { CLIENT_ADAPTERS } from "../adapters/client-adapters";
import { gitExclude } from "./git-exclude";
import type { InstallStep } from "./step";
import { teamHint } from "./team-hint";

/** Installed in this order, and uninstalled in reverse. */
export const INSTALL_STEPS: InstallStep[] = [
  gitExclude,
  ...Object.values(CLIENT_ADAPTERS).flatMap(({ steps }) => steps),
  teamHint,
];
