// One project with one of everything, and one caller of each kind.
import { randomUUID } from "node:crypto";
import { reportOn } from "../../src/lib/harness/describe";
import { harnessOf } from "../../src/lib/harness/harness";
import { digestOfText } from "../../src/lib/platform/digest";
import { eventually } from "./eventually";
import { addedFile, resultOf } from "./results";
import { createTeam, listen } from "./team";

/** It is in every stored text, and in no input of a rule. */
export const PRIVATE_WORD = "Quokka";

/** It is in all that only the reviewer and their tokens may read: a question, a prompt and a personal file. */
export const PERSONAL_WORD = "Numbat";

export const newAccount = () => ({ email: `${randomUUID()}@example.com`, name: "New", password: "their-password" });

/** A socket that attaches as a checkout's connector does, and carries out nothing. */
async function attachConnector(url: string, headers) {
  const { socket } = await listen(url, headers);
  const outputs = { "engineer.control": true, "engineer.send": null, "privacy.match": [], "feedback.list": [] };
  const connector = {
    socket,
    id: (await socket.emitWithAck("attach", { machine: "desk", path: "/shop" })) as string,
    ticket: "",
  };
  socket.on("operation", (name, input, answer) => {
    connector.ticket = input.ticket ?? connector.ticket;
    answer(name in outputs ? { output: outputs[name] } : { refusal: { code: "conflict", message: "Not now." } });
  });
  return connector;
}

export async function setStage(server: { url: string }, receiverUrl: string) {
  const team = await createTeam(server);
  const other = await createTeam(server, { owner: team.owner });
  const { projectId, owner } = team;
  const [reviewer, viewer, bystander, outsider] = await Promise.all([
    team.addMember("Reviewer"),
    team.addMember("Viewer"),
    team.addMember("Bystander"),
    other.addMember("Outsider", "owner"),
  ]);
  const [own, viewers, outsiders] = [
    await team.addAgent(reviewer),
    await team.addAgent(viewer),
    await other.addAgent(outsider),
  ];
  await owner.api.member.setRole.mutate({ projectId, userId: viewer.id, role: "viewer" });
  const { api } = own;

  const connector = await attachConnector(server.url, own.headers);
  const identity = { root: "a".repeat(40), remote: `example.com/acme/${PRIVATE_WORD}` };
  const layout = { id: connector.id, identity, worktrees: [{ path: "/shop", branch: "main" }] };
  const [{ id: worktreeId }] = await api.checkout.setLayout.mutate(layout);
  const text = `# ${PRIVATE_WORD} rules\n`;
  const harnessFile = { path: "AGENTS.md", digest: digestOfText(text) };
  const source = { ...harnessFile, aliases: [], size: text.length, executable: false, secrets: [], obstacle: null };
  const settings = JSON.stringify({
    hooks: { Stop: [{ hooks: [{ type: "command", command: `${PERSONAL_WORD} rules` }] }] },
  });
  const personalFile = { path: ".claude/settings.local.json", digest: digestOfText(settings) };
  const scan = reportOn(
    harnessOf([
      { ...source, text },
      { ...source, ...personalFile, text: settings },
    ]),
  );
  await api.harness.store.mutate({ ...scan, worktreeId, from: 0, removed: [], texts: [text, settings] });
  await reviewer.api.engineer.control.mutate({ projectId, worktreeId, control: "start" });
  const place = { machine: "desk", root: "/shop", worktree: "/shop" };
  const said = { text: `${PERSONAL_WORD} prompt` };
  await api.session.report.mutate({ sessionId: "running", event: "prompted", shares: true, machineTime: 1, said });
  await api.refresh.loaded.mutate({ ...place, sessionId: "running", stamps: [] });

  const reviews: { id: string; digest: string }[] = [];
  function named({ id, digest }) {
    reviews.push({ id, digest });
    return { id, digest };
  }
  const title = () => `${PRIVATE_WORD} ${randomUUID().slice(0, 4)}`;
  const newPlan = async () => named(await api.plan.submit.mutate({ markdown: `# ${title()}` }));
  const newChangeSet = async () =>
    named(await api.changeSet.propose.mutate({ title: title(), files: [{ path: "CLAUDE.md", content: title() }] }));
  const newDraft = async () =>
    named(await api.issue.draft.mutate({ title: title(), problem: "Ask ops@acme.io.", repository: "upstream/tool" }));
  const [review, approved, draft] = [await newPlan(), await newPlan(), await newDraft()];
  await owner.api.review.decide.mutate({ ...approved, decision: "approved" });
  const task = { id: (await api.review.get.query(approved)).taskId };
  const words = `${PERSONAL_WORD} plan`;
  const question = named(await api.question.ask.mutate({ taskId: task.id, questions: [{ question: words }] }));
  await reviewer.api.review.decide.mutate({ ...question, decision: "approved", answers: { [words]: words } });
  const asked = { taskId: task.id, sessionId: "running", tool: "Bash", input: { command: words } };
  const prompt = named(await api.permission.request.mutate(asked));
  const personalComment = await reviewer.api.comment.add.mutate({ reviewId: prompt.id, body: words });
  await eventually(async () => (await reviewer.api.search.list.query({ projectId, q: words })).items.length === 3);
  const webhookFields = { projectId, name: "Chat", url: receiverUrl, format: "generic" as const };

  return {
    callers: {
      stranger: {},
      viewer: viewer.headers,
      reviewer: reviewer.headers,
      owner: owner.headers,
      // The token counts, whatever cookie comes with it.
      agent: { ...owner.headers, ...team.agent.headers },
      connector: own.headers,
      "viewer's agent": viewers.headers,
      outsider: outsider.headers,
      "outsider's agent": outsiders.headers,
    },
    close: () => connector.socket.close(),
    projectId,
    bystanderId: bystander.id,
    receiverUrl,
    /** Every review that the stage has made so far. */
    reviews,
    review,
    approved,
    task,
    draft,
    layout,
    worktreeId,
    repositoryId: (await api.repository.list.query())[0].id,
    harnessFile,
    personal: { question, prompt, comment: personalComment, file: personalFile },
    webhookFields,
    checkout: { id: connector.id },
    changeSet: await newChangeSet(),
    result: named(await api.result.submit.mutate({ ...resultOf([addedFile("a.ts", PRIVATE_WORD)]), summary: title() })),
    comment: await reviewer.api.comment.add.mutate({ reviewId: review.id, body: PRIVATE_WORD }),
    webhook: { id: (await owner.api.webhook.create.mutate({ ...webhookFields, name: PRIVATE_WORD })).id },
    session: { id: (await api.refresh.list.query({ projectId }))[0].id },
    state: await api.task.export.query(await api.task.create.mutate({ title: "Exported" })),

    newPlan,
    async newSuggestion() {
      const { id: reviewId, digest } = await newPlan();
      const suggestion = { reviewId, body: "", quote: PRIVATE_WORD, suggestion: "Other" };
      return { ...(await reviewer.api.comment.add.mutate(suggestion)), digest };
    },
    async newQuestion() {
      const { id } = await owner.api.comment.add.mutate({ reviewId: review.id, body: "Why?", ask: true });
      return { questionId: id, text: "Because." };
    },
    newChangeSet,
    newDraft,
    newTask: async () => ({ id: (await api.task.create.mutate({ title: title(), assigneeId: reviewer.id })).id }),
    newMember: () => owner.api.member.create.mutate({ projectId, role: "viewer", ...newAccount() }),
    newOwnersToken: async () => ({ id: (await team.addAgent()).id }),
    findingKeys: async () => (await api.issue.get.query(draft)).findings.map(({ key }) => key),
    async newInvitation() {
      const { id, url } = await owner.api.invitation.create.mutate({ projectId, role: "viewer" });
      return { id, secret: url.split("#")[1] };
    },
    async newTicket() {
      await owner.api.fixedHarness.update.mutate({ worktreeId }).catch(() => {});
      return connector.ticket;
    },
  };
}

export type Stage = Awaited<ReturnType<typeof setStage>>;
export type Caller = keyof Stage["callers"];
