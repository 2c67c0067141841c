import { createClient } from "@/connector/repositories/client";
import type { Connection } from "@/connector/repositories/connection";

const SAMPLE_PLAN = `# Sample plan: add a health check

No agent is waiting for this plan, so any decision is safe. Select a sentence to comment on it, or edit the text.

## Steps

- [ ] Add \`GET /health\`, which answers 200 once the database is reachable.
- [ ] Point the load balancer at it.
- [ ] Test both answers.

| Database | Status |
|---|---|
| Reachable | 200 |
| Down | 503 |

\`\`\`ts
app.get("/health", async (_, response) => response.sendStatus((await database.ping()) ? 200 : 503));
\`\`\`
`;

/** The sample names no worktree, so deciding it does not affect any write gate. */
export const submitSamplePlan = (connection: Connection) =>
  createClient(connection).plan.submit.mutate({ markdown: SAMPLE_PLAN });
