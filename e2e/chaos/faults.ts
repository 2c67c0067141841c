import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import pg from "pg";
import type { TestServer } from "../support/server";
import type { World } from "./world";

const restartAfter = (signal: NodeJS.Signals) => async (server: TestServer) => {
  await server.kill(signal);
  await server.start();
};

export function faultsOf({ postgres, network, machine }: World) {
  const connectorPid = () => Number(readFileSync(machine.stored("connector.pid")[0], "utf8"));
  return {
    killServer: restartAfter("SIGKILL"),
    stopServer: restartAfter("SIGTERM"),
    crashPostgres: postgres.crashAndRestart,
    cutClients: network.cut,

    async cutDatabaseConnections() {
      const client = new pg.Client(postgres.url);
      await client.connect();
      await client.query(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()",
      );
      await client.end();
    },

    async killConnector() {
      process.kill(connectorPid(), "SIGKILL");
      const { child } = machine.startCli("connector");
      await expect.poll(connectorPid, { timeout: 30_000 }).toBe(child.pid);
    },
  };
}
