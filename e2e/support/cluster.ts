import { readFileSync } from "node:fs";
import { startNginx } from "./nginx";
import { freePort, startServer } from "./server";

/** Two servers that start together on one empty database, behind nginx as docs/deployment.md configures it, without TLS. */
export async function startCluster(databaseUrl: string, env = {}) {
  const port = await freePort();
  const url = `http://localhost:${port}`;
  const options = {
    env: { ...env, DATABASE_URL: databaseUrl, COUNTERSIGN_SECRET: "a-secret-for-all-servers" },
    args: ["--public-url", url],
  };
  const servers = await Promise.all([startServer(options), startServer(options)]);

  const documented = readFileSync("docs/deployment.md", "utf8").match(/```nginx\n(upstream .*?)```/s)[1];
  const [first] = documented.match(/^ +server .*\n/m);
  const lines = servers.map((server) => first.replace(/server [^ ;]+/, `server 127.0.0.1:${new URL(server.url).port}`));
  const upstream = documented.replace(/(^ +server .*\n)+/m, lines.join(""));
  const nginx = await startNginx(
    port,
    servers[0].url,
    (site) => upstream + site.replace(" ssl;", ";").replace(/proxy_pass .*;/, "proxy_pass http://countersign;"),
  );

  return {
    url,
    servers,
    async stop() {
      await nginx.stop();
      await Promise.all(servers.map((server) => server.stop()));
    },
  };
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
