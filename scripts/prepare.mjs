// npm runs this to pack or link the package, to install it from git, and after every plain install in a checkout.
import { realpathSync } from "node:fs";
import { installAndBuild, noteInstalled } from "./set-up.mjs";

const { npm_command: command, npm_config_global: isGlobal, npm_config_local_prefix: project = "" } = process.env;
const isPlainInstall =
  !["pack", "publish", "link"].includes(command) && !isGlobal && realpathSync(project) === process.cwd();

if (isPlainInstall) noteInstalled();
else await installAndBuild();
