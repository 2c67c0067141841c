import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, runBin } from "./run.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The system's own Chromium, if it has one. Otherwise Playwright uses the one that it installs. */
export const systemChromium = () =>
  process.env.CHROMIUM_PATH ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

// A full Chromium builds the pages of its own address bar for each new window, which costs more than our page does.
// This list replaces Playwright's, so it repeats what tests need from that.
const FEATURES_OFF =
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync,LensOverlay,MediaRouter,Translate,OptimizationHints,NetworkTimeServiceQuerying";

export const launchOptions = () => ({
  executablePath: systemChromium(),
  args: ["--disable-quic", "--disable-gpu", `--disable-features=${FEATURES_OFF}`],
});

export async function installChromium() {
  const { chromium } = await import("@playwright/test");
  if (systemChromium() || existsSync(chromium.executablePath())) return;
  // Debian's package comes with its libraries, and from a mirror that a closed network may have.
  const isDebianRoot = process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
  if (!isDebianRoot) return runBin("@playwright/test", ["install", "chromium"]);
  await run("apt-get", ["update", "-qq"]);
  await run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-dejavu-core"], {
    env: { DEBIAN_FRONTEND: "noninteractive" },
  });
}
