// Starts the system's Firefox or WebKitGTK behind its WebDriver. Nothing is downloaded, and only localhost is reached.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { condaFolder } from "../../scripts/test-tools.mjs";
import { eventually } from "../support/eventually";
import { freePort, scratchFolder } from "../support/server";

/** `narrowing` is a style sheet without which the toolbars keep the window wider than a phone. */
const ENGINES = {
  firefox: {
    driver: "geckodriver",
    args: ["--websocket-port=0"],
    narrowing: [
      "profile/chrome/userChrome.css",
      ":root { min-width: 0 !important } #navigator-toolbox { display: none }",
    ],
    capabilitiesIn: (home: string) => ({
      "moz:firefoxOptions": {
        args: ["-profile", join(home, "profile")],
        prefs: {
          "app.update.enabled": false,
          "browser.aboutwelcome.enabled": false,
          "browser.newtabpage.enabled": false,
          "datareporting.policy.dataSubmissionEnabled": false,
          "network.captive-portal-service.enabled": false,
          "network.connectivity-service.enabled": false,
          "network.dns.disablePrefetch": true,
          "network.proxy.allow_bypass": false,
          "network.proxy.failover_direct": false,
          "network.trr.mode": 5,
          "toolkit.legacyUserProfileCustomizations.stylesheets": true,
          "toolkit.telemetry.enabled": false,
          // As on a phone, scrollbars take no room.
          "ui.useOverlayScrollbars": 1,
        },
      },
    }),
  },
  webkit: {
    driver: "WebKitWebDriver",
    args: [],
    narrowing: [".config/gtk-3.0/gtk.css", "* { min-width: 0; margin: 0; padding: 0; font-size: 6px }"],
    capabilitiesIn: () => ({}),
  },
};

export type Engine = keyof typeof ENGINES;

export async function launch(engine: Engine) {
  const home = scratchFolder();
  const children: ChildProcess[] = [];
  // The proxy for every other host, which hangs up.
  const deadEnd = createServer((socket) => socket.destroy());
  await once(deadEnd.listen(0, "127.0.0.1"), "listening");

  async function start(program: string, args: string[], env = {}) {
    const PATH = [condaFolder("geckodriver") ?? [], process.env.PATH].flat().join(delimiter);
    const child = spawn(program, args, {
      env: { PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8", ...env },
      stdio: ["ignore", "ignore", "ignore", "pipe"],
      // A group of its own, so that the browser ends with its driver.
      detached: true,
    });
    await once(child, "spawn").catch(() => {
      throw new Error(`${program} is not installed. CONTRIBUTING.md lists what the engines suite needs.`);
    });
    children.push(child);
    return child;
  }

  async function stop() {
    for (const child of children.toReversed().filter(({ exitCode, signalCode }) => (exitCode ?? signalCode) === null)) {
      process.kill(-child.pid);
      await once(child, "exit");
    }
    deadEnd.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const screen = await start("Xvfb", ["-displayfd", "3", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]);
    const [display] = await once(screen.stdio[3], "data");
    const { driver: program, args, narrowing, capabilitiesIn } = ENGINES[engine];
    const [sheet, styles] = narrowing;
    mkdirSync(dirname(join(home, sheet)), { recursive: true });
    writeFileSync(join(home, sheet), styles);
    const port = await freePort();
    await start(program, [`--port=${port}`, ...args], {
      DISPLAY: `:${`${display}`.trim()}`,
      NO_AT_BRIDGE: "1",
      // Imitating a graphics card is slow, but without it WebKit can hang on a screenshot.
      ...(!process.env.SCREENSHOTS && { WEBKIT_DISABLE_COMPOSITING_MODE: "1" }),
    });
    const url = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(`${url}/status`));
    const address = `127.0.0.1:${(deadEnd.address() as AddressInfo).port}`;
    const proxy = { proxyType: "manual", httpProxy: address, sslProxy: address, noProxy: ["localhost"] };
    const driver = WebDriver.createSession(new Executor(new HttpClient(url)), { ...capabilitiesIn(home), proxy });
    await driver.getSession();
    return { driver, stop: () => driver.quit().finally(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}
