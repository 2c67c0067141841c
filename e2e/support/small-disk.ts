import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type TestContext } from "vitest";
import { scratchFolder } from "./server";

/** A file system of its own, which a test may fill. Skips the test where none can be mounted. */
export function smallDisk({ skip, onTestFinished }: Pick<TestContext, "skip" | "onTestFinished">, megabytes = 96) {
  const path = scratchFolder();
  onTestFinished(() => rmSync(path, { recursive: true }));
  if (spawnSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", path]).status !== 0)
    skip("Making a small disk needs root on Linux.");
  onTestFinished(() => void spawnSync("umount", ["--lazy", path]));
  const ballast = join(path, "ballast");
  return {
    path,
    fill(megabytesLeft = 0) {
      expect(() => writeFileSync(ballast, Buffer.alloc(megabytes << 20))).toThrow("ENOSPC");
      truncateSync(ballast, statSync(ballast).size - (megabytesLeft << 20));
    },
    free: () => rmSync(ballast),
    remount: (mode: "ro" | "rw") => execFileSync("mount", ["-o", `remount,${mode}`, path]),
  };
}
