import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { hasProcessGroups } from "@/lib/platform/os";
import { ignoreErrors } from "./files";

/** EPERM means that the process exists, but belongs to another user. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Ends a child that was started `detached` where there are process groups, and all that it started. */
export function killTree(pid: number) {
  if (hasProcessGroups()) return void ignoreErrors(["ESRCH"], () => process.kill(-pid, "SIGKILL"));
  // By its full path, because Windows would look in the current folder first.
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  spawnSync(taskkill, ["/pid", `${pid}`, "/t", "/f"], { stdio: "ignore", windowsHide: true });
}
