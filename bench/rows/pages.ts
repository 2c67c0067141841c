// Every page, from its link until it is painted with its data, with the scripts cached.
import { agentFile } from "../../e2e/support/harness";
import type { Row } from "../support/bench";
import { SAVED } from "../support/harness";
import { medianOf, mediansOf, timeLoad } from "../support/measure";
import { type Project, smallAndLarge } from "../support/projects";

const PROJECT = "/projects/:project";
const under = (parent: string, names: string) => names.split(" ").map((name) => `${parent}/${name}`);

/** Timed at 1,000 and 10,000 tasks, and at 200 and 2,000 files. */
const GROWING = [
  ...["/", "/reviews", "/reviews/:plan", "/tasks/:task", "/search?q=verif", PROJECT],
  ...under(PROJECT, "board board?view=table board/charts board/agents audit harness"),
  ...under(`${PROJECT}/harness`, `agents skills findings status search?q=absent file?path=${SAVED}`),
];
/** Timed in the large project only. */
const OTHERS = [
  ...["/reviews/:question", "/reviews/:changes", "/reviews/:issue", "/account", "/connect"],
  ...under(PROJECT, "board/workbench settings"),
  ...under(`${PROJECT}/harness`, `context tools docs commit changes sessions feedback engineer edit?path=${SAVED}`),
  ...under(`${PROJECT}/settings`, "policy rules members agents tasks webhooks data setup"),
  ...under("/account", "notifications devices github"),
];

async function idsIn({ agent, projectId, review }: Project) {
  const question = await agent.question.ask.mutate({ questions: [{ question: "Which store?", options: [] }] });
  const files = [{ path: ".claude/agents/shown.md", content: agentFile("shown") }];
  const changes = await agent.changeSet.propose.mutate({ title: "Add an agent", files });
  const issue = await agent.issue.draft.mutate({ title: "A fault", problem: "It stops.", repository: "example/tool" });
  return {
    project: projectId,
    plan: review.id,
    task: review.taskId,
    question: question.id,
    changes: changes.id,
    issue: issue.id,
  };
}

export default (async (bench) => {
  const tabs = [];
  for (const project of await bench.shared(smallAndLarge))
    tabs.push({ page: await bench.newPage(project.server.url, project.team.owner), ids: await idsIn(project) });
  const load = ({ page, ids }, path: string) =>
    timeLoad(
      page,
      path.replace(/:(\w+)/g, (_, name) => ids[name]),
    );
  const few = { samples: 3, warmUps: 0 };
  for (const name of GROWING) bench.report({ name, ...(await mediansOf(tabs, (tab) => load(tab, name), few)) });
  for (const name of OTHERS) bench.report({ name, value: await medianOf(() => load(tabs[1], name), few) });
}) satisfies Row;
