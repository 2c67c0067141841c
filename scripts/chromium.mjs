import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The system's own Chromium, if it has one. Otherwise Playwright uses the one that it installs. */
export const systemChromium = () =>
  process.env.CHROMIUM_PATH ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

export const launchOptions = () => ({ executablePath: systemChromium(), args: ["--disable-quic", "--disable-gpu"] });
