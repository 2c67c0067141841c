// What a person or an agent waits for by API, at 1,000 and at 10,000 tasks, each with its plan, comments and session.
import { listen } from "../../e2e/support/team";
import type { Row } from "../support/bench";
import { planOf, words } from "../support/inputs";
import { mediansOf, medianTimes, timed } from "../support/measure";
import { type Project, smallAndLarge } from "../support/projects";
import { targetOf } from "../support/seed-history";

const FLAT = 1.5;
const PLAN = planOf(words(4), 5_000);

const submit = ({ agent }: Project, index: number) =>
  agent.plan.submit.mutate({ markdown: `${PLAN}${index}`, sessionId: crypto.randomUUID(), target: targetOf(index) });
const audit = ({ person, projectId }: Project, filter = {}) => person.audit.list.query({ projectId, ...filter });
const page = ({ server, team }: Project, path: string) =>
  fetch(server.url + path, { headers: team.owner.headers }).then((response) => response.text());

const WAITS: Record<string, (project: Project, index: number) => Promise<unknown>> = {
  "The inbox, as a page": (project) => page(project, "/"),
  "Reviews of a project": ({ person, projectId }) => person.review.list.query({ projectId }),
  "Reviews of all projects": ({ person }) => person.review.list.query({}),
  "Reviews of a kind that is rare": ({ person, projectId }) =>
    person.review.list.query({ projectId, kind: "exemption" }),
  "Reviews of a member who has none": ({ person }) => person.review.list.query({ ownerId: "nobody" }),
  "A review, as a page": (project) => page(project, `/reviews/${project.review.id}`),
  "The changes between two versions": ({ person, review }) =>
    person.review.diff.query({ id: review.id, from: 1, to: 2 }),
  // Before the board, which would otherwise be timed while the titles load. The row `tasks` times that.
  "Search for a task": ({ person }) => person.search.tasks.query({ q: "item 999" }),
  "The board": ({ person, projectId }) => person.task.board.query({ projectId }),
  "A task, as a page": (project) => page(project, `/tasks/${project.review.taskId}`),
  "Metrics for 30 days": ({ person, projectId }) => person.task.metrics.query({ projectId }),
  "Search for a word in every plan": ({ person }) => person.search.list.query({ q: "verif" }),
  "Search for a word in one plan": ({ person }) => person.search.list.query({ q: "only99word" }),
  "Search for a common and a rare word": ({ person }) => person.search.list.query({ q: "verif only99word" }),
  "Search with a filter that none meets": ({ person }) => person.search.list.query({ q: "verif", state: "rejected" }),
  "Search for a rare word with a filter that most meet": ({ person }) =>
    person.search.list.query({ q: "only99word", state: "approved" }),
  "The audit log": (project) => audit(project),
  "The audit log about one review": (project) => audit(project, { about: project.review.id }),
  "The audit log of a rare type": (project) => audit(project, { type: "token" }),
  "The audit log of a member who did nothing": (project) => audit(project, { userId: "nobody" }),
  "The audit log since tomorrow": (project) => audit(project, { since: new Date(Date.now() + 864e5).toISOString() }),
  Sessions: ({ person, projectId }) => person.session.list.query({ projectId }),
  "Sessions on an older harness": ({ person, projectId }) => person.refresh.list.query({ projectId }),
  "Issue drafts": ({ person, projectId }) => person.issue.list.query({ projectId }),
  Checkouts: ({ person, projectId }) => person.checkout.list.query({ projectId }),
  "The write gate's state": ({ agent }) => agent.gate.state.query(),
  "Check a branch": ({ agent }) =>
    agent.check.run.mutate({ branch: "item-9", base: "main", commit: "a".repeat(40), files: [], accounts: [] }),
  "Report a prompt": ({ agent }, index) =>
    agent.session.report.mutate({ sessionId: `prompt-${index}`, event: "prompted", target: targetOf(index) }),
  Comment: ({ person, review }, index) => person.comment.add.mutate({ reviewId: review.id, body: `Remark ${index}` }),
  "Submit a 5 kB plan": submit,
};

async function decide(project: Project, index: number) {
  const { id, digest } = await submit(project, 100 + index);
  return timed(() => project.person.review.decide.mutate({ id, digest, decision: "approved" }));
}

async function catchUp(project: Project) {
  const { socket } = await listen(project.server.url, project.team.owner.headers);
  const { readTo } = await audit(project);
  return timed(() => socket.emitWithAck("catchUp", project.projectId, readTo - 100)).finally(() => socket.close());
}

export default (async (bench) => {
  const projects = await bench.shared(smallAndLarge);
  const flat = (name: string, medians) => bench.report({ name, ...medians, mostGrowth: FLAT });
  for (const [name, wait] of Object.entries(WAITS)) flat(name, await medianTimes(projects, wait));
  flat("Decide", await mediansOf(projects, decide));
  flat("A tab catches up on 100 events", await mediansOf(projects, catchUp));
  bench.report({
    name: "Harness status, 200 and 2,000 files",
    ...(await medianTimes(projects, ({ person, worktreeId }) => person.harness.get.query({ worktreeId }))),
    atMost: 50,
    note: "it holds every file's report",
  });
}) satisfies Row;
