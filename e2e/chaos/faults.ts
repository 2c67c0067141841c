import pg from "pg";
import type { TestServer } from "../support/server";
import type { World } from "./world";

const restartAfter = (signal: NodeJS.Signals) => async (server: TestServer) => {
  await server.kill(signal);
  await server.start();
};

export function faultsOf({ postgres, network, machine }: World) {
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
      machine.cutConnector();
      await machine.startCli("connector").said(/is running/);
    },
  };
}
