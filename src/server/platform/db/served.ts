import { LOG_CHANNEL } from "../events/transaction";

/** A row for each running server, of any release: each keeps a connection that does nothing but listen. */
export const RUNNING_SERVERS = `SELECT pid FROM pg_stat_activity
  WHERE datname = current_database() AND query = 'LISTEN "${LOG_CHANNEL}"'`;

/**
 * An older server would keep its old rules: it would show what has become private, and write rows in their old shape.
 */
export const olderServerError = () =>
  new Error(
    "A server of an earlier release is using this database, so nothing was upgraded. Stop every one, then try again.",
  );
