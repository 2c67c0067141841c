import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./server";

export const hasNginx = spawnSync("nginx", ["-v"]).status === 0;

/** Runs the configuration in docs/deployment.md on loopback, with a self-signed certificate for localhost. */
export async function startNginx(port: number, upstream: string, change = (site: string) => site) {
  const folder = scratchFolder();
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", `${certificate} -keyout key.pem -out cert.pem`.split(" "), { cwd: folder, stdio: "pipe" });
  const site = readFileSync("docs/deployment.md", "utf8")
    .match(/```nginx(.*?)```/s)[1]
    .replace("443", `127.0.0.1:${port}`)
    .replace(":4400", `:${new URL(upstream).port}`)
    .replaceAll("/etc/ssl/countersign", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const user = process.getuid() === 0 ? "user root;" : "";
  writeFileSync(
    join(folder, "nginx.conf"),
    `${user} daemon off; pid nginx.pid; error_log stderr notice; events {}
    http { access_log off; ${scratch.join(" ")} ${change(site)} }`,
  );
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  let log = "";
  await new Promise((started, failed) => {
    child.stderr.on("data", (text) => {
      log += text;
      if (log.includes("start worker process")) started(null);
    });
    child.once("close", () => failed(new Error(`nginx did not start: ${log}`)));
  });
  return {
    certificate: join(folder, "cert.pem"),
    async stop() {
      child.kill();
      await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
