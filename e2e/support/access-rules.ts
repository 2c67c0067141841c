// Who may call what. access-rules.test.ts tries every line as every caller, and fails for anything without one.
import { createECDH, randomUUID } from "node:crypto";
import { pairingCode } from "../../src/lib/identity/pairing";
import { type Caller, newAccount, type Stage } from "./access-stage";
import { addedFile, resultOf } from "./results";

const OWNERS: Caller[] = ["owner"];
const REVIEWERS: Caller[] = [...OWNERS, "reviewer"];
const MEMBERS: Caller[] = [...REVIEWERS, "viewer"];
/** The stage's reviews, task and checkout are the reviewer's, whose token the connector holds. */
const OWN_AGENT: Caller[] = ["connector"];
const AGENTS: Caller[] = [...OWN_AGENT, "agent"];
const READING_AGENTS: Caller[] = [...AGENTS, "viewer's agent"];
const READERS = [...MEMBERS, ...READING_AGENTS];
const WORKERS = [...REVIEWERS, ...AGENTS];
const ASSIGNEES = [...REVIEWERS, ...OWN_AGENT];
// These act on the caller's own account, or in the project that the token names.
const SIGNED_IN: Caller[] = [...MEMBERS, "outsider"];
const WORKING_TOKENS: Caller[] = [...AGENTS, "outsider's agent"];
const TOKENS: Caller[] = [...READING_AGENTS, "outsider's agent"];
const ANYONE: Caller[] = [...SIGNED_IN, ...TOKENS, "stranger"];

/** Those who are let through, and a valid input. It is made anew for each of them, since a call may use it up. */
export type Rule = [allowed: Caller[], input?: (stage: Stage) => unknown];

const inProject =
  (more = {}) =>
  ({ projectId }: Stage) => ({ projectId, ...more });
const on =
  (name: keyof Stage, more = {}) =>
  (stage: Stage) => ({ ...(stage[name] as object), ...more });
const ofTask =
  (more = {}) =>
  ({ task }: Stage) => ({ taskId: task.id, ...more });
const inWorktree =
  (more = {}) =>
  ({ worktreeId }: Stage) => ({ worktreeId, ...more });

const commit = "a".repeat(40);
const target = { machine: "desk", repository: "shop", worktree: "/shop", branch: "main" };
const branch = { branch: "work", commit, files: [{ path: "a.ts", change: "added" }] };
const files = [{ path: "CLAUDE.md", content: "# Rules\n" }];
const changes = { title: "Add rules", files, bases: [{ path: "CLAUDE.md", real: "CLAUDE.md", file: null }] };
const ownChanges = { ...changes, target, root: "/shop" };
const pause = { id: "pause", reason: "Hotfix", place: "shop", from: "2027-01-01T00:00:00Z" };
const keys = { p256dh: createECDH("prime256v1").generateKeys("base64url"), auth: "a".repeat(22) };
const stopped = { status: "stopped", fault: null, isShared: false, progress: null, loaded: null };
const noFile = { shown: null, faults: [] };
const entry = { type: "artifact.recorded", refs: [{ kind: "artifact", ref: "a.ts" }] };

// biome-ignore format: one line for each
export const PROCEDURES: Record<string, Rule> = {
  "account.me": [SIGNED_IN],
  "account.update": [SIGNED_IN, () => ({ approvalMode: null })],
  "link.inspect": [ANYONE, (stage) => stage.newInvitation()],
  "link.accept": [ANYONE, async (stage) => ({ ...(await stage.newInvitation()), ...newAccount() })],
  "project.create": [SIGNED_IN, () => ({ name: "Another" })],
  "project.rename": [OWNERS, inProject({ name: "Storefront" })],
  "project.confirmAccess": [OWNERS, inProject()],
  "project.choosePolicy": [OWNERS, inProject({ preset: null })],
  "project.setPolicy": [OWNERS, inProject({ approvals: 1 })],
  "member.create": [OWNERS, inProject({ ...newAccount(), role: "viewer" })],
  "member.setRole": [OWNERS, ({ projectId, bystanderId }) => ({ projectId, userId: bystanderId, role: "reviewer" })],
  "member.remove": [OWNERS, ({ projectId, bystanderId }) => ({ projectId, userId: bystanderId })],
  "erasure.cleanDraft": [SIGNED_IN, () => ({ name: "note", text: "Unsaved words." })],
  "erasure.findText": [OWNERS, inProject({ text: "stored nowhere" })],
  "erasure.eraseText": [OWNERS, inProject({ text: "stored nowhere" })],
  "member.erase": [OWNERS, async (stage) => ({ projectId: stage.projectId, userId: (await stage.newMember()).id })],
  "invitation.create": [OWNERS, inProject({ role: "viewer" })],
  "invitation.list": [OWNERS, inProject()],
  "invitation.revoke": [OWNERS, (stage) => stage.newInvitation()],
  "token.create": [REVIEWERS, inProject({ name: "Desk" })],
  "token.list": [MEMBERS, inProject()],
  "token.revoke": [OWNERS, (stage) => stage.newOwnersToken()],
  "pairing.confirm": [REVIEWERS, ({ projectId }) => ({ projectId, name: "Desk", code: pairingCode(randomUUID()) })],
  "pairing.status": [SIGNED_IN, () => ({ code: pairingCode("any") })],
  "pairing.claim": [TOKENS],
  "agent.whoami": [TOKENS],
  "agent.disconnect": [TOKENS],

  "device.list": [SIGNED_IN],
  "device.signOut": [SIGNED_IN, () => ({ id: "gone" })],
  "device.signOutOthers": [SIGNED_IN],
  "device.createCode": [SIGNED_IN],
  "device.codeStatus": [SIGNED_IN, () => ({ id: "gone" })],
  "device.cancelCode": [SIGNED_IN, () => ({ code: pairingCode("any") })],
  "signIn.options": [ANYONE],
  "signIn.inspectCode": [ANYONE, () => ({ code: pairingCode("wrong") })],
  // A right code would replace the caller's session.
  "signIn.withCode": [ANYONE, () => ({ code: pairingCode("wrong") })],
  "signIn.withProvider": [ANYONE, () => ({ purpose: "signIn", next: "/" })],
  "signIn.methods": [SIGNED_IN],
  "signIn.removePasskey": [SIGNED_IN, () => ({ id: "gone" })],
  "signIn.unlinkProvider": [SIGNED_IN],
  "github.account": [SIGNED_IN],
  "github.saveToken": [SIGNED_IN, () => ({ token: "a-github-token" })],
  "github.removeToken": [SIGNED_IN],

  "notification.settings": [SIGNED_IN],
  "notification.update": [SIGNED_IN, () => ({ quietHours: null })],
  "push.status": [SIGNED_IN],
  "push.subscribe": [SIGNED_IN, ({ receiverUrl }) => ({ endpoint: receiverUrl, keys })],
  "push.test": [SIGNED_IN],
  "push.closed": [SIGNED_IN, ({ review }) => ({ reviewIds: [review.id] })],
  "push.unsubscribe": [SIGNED_IN],
  "webhook.list": [OWNERS, inProject()],
  "webhook.create": [OWNERS, ({ webhookFields }) => webhookFields],
  "webhook.update": [OWNERS, on("webhook", { showTitles: false })],
  "webhook.rotateSecret": [OWNERS, on("webhook")],
  "webhook.test": [OWNERS, on("webhook")],
  "webhook.remove": [OWNERS, on("webhook")],

  "review.list": [READERS, inProject()],
  "review.waitingIds": [SIGNED_IN],
  "review.get": [READERS, on("review")],
  "review.version": [READERS, on("review", { number: 1 })],
  "review.content": [READERS, on("review", { number: 1 })],
  "review.diff": [READERS, on("review", { from: 1, to: 1 })],
  "review.places": [READERS, on("review", { number: 1 })],
  "review.markSeen": [MEMBERS, on("review", { number: 1 })],
  "review.decide": [REVIEWERS, async (stage) => ({ ...(await stage.newPlan()), decision: "approved" })],
  "review.edit": [REVIEWERS, async (stage) => ({ ...(await stage.newPlan()), markdown: "# Edited" })],
  "review.assign": [REVIEWERS, on("review", { assigneeId: null })],
  "review.attachable": [MEMBERS, on("review")],
  "review.attach": [REVIEWERS, on("review", { taskId: null })],
  "review.removeRequest": [REVIEWERS, on("review")],
  "review.unshare": [["reviewer"], ({ review, bystanderId }) => ({ id: review.id, userId: bystanderId })],
  "review.erase": [OWNERS, async (stage) => ({ ...(await stage.newPlan()), versions: [1] })],
  "review.propose": [AGENTS, ofTask({ kind: "permission", content: { tool: "Bash", input: { command: "pwd" } } })],
  "review.wait": [OWN_AGENT, on("review", { waitMs: 0 })],
  "review.acknowledge": [OWN_AGENT, on("approved")],
  "review.withdraw": [OWN_AGENT, async (stage) => ({ ...(await stage.newPlan()), reason: "interrupted" })],
  "comment.add": [WORKERS, ({ review }) => ({ reviewId: review.id, body: "Why?" })],
  "comment.reply": [OWN_AGENT, (stage) => stage.newQuestion()],
  "comment.applySuggestion": [REVIEWERS, (stage) => stage.newSuggestion()],
  "comment.resolve": [REVIEWERS, on("comment", { resolved: true })],
  "plan.paths": [MEMBERS, on("review", { number: 1 })],
  "plan.file": [MEMBERS, on("review", { number: 1, path: "README.md" })],
  "plan.overlaps": [MEMBERS, on("review")],
  "plan.submit": [AGENTS, async (stage) => ({ taskId: (await stage.newTask()).id, markdown: "# Plan" })],
  "plan.confirm": [WORKING_TOKENS, () => ({ sessionId: "confirming", markdown: "# Plan" })],
  "question.ask": [AGENTS, ofTask({ questions: [{ question: "Which?", options: [], multiSelect: false }] })],
  "permission.request": [AGENTS, ofTask({ tool: "Bash", input: { command: "ls" } })],
  "search.list": [READERS, inProject({ q: "plan" })],
  "search.tasks": [READERS, inProject({ q: "plan" })],
  "audit.list": [MEMBERS, inProject()],

  "task.list": [READERS, inProject()],
  "task.board": [READERS, inProject()],
  "task.metrics": [READERS, inProject()],
  "task.settings": [READERS, inProject()],
  "task.get": [READERS, on("task")],
  "task.export": [READERS, on("task")],
  "task.outline": [READERS, on("task")],
  "task.create": [WORKERS, inProject({ title: "Task" })],
  "task.import": [WORKERS, ({ projectId, state }) => ({ projectId, text: JSON.stringify(state) })],
  "task.edit": [ASSIGNEES, on("task", { description: "More" })],
  "task.assign": [ASSIGNEES, async (stage) => ({ ...(await stage.newTask()), assigneeId: null })],
  "task.move": [ASSIGNEES, async (stage) => ({ ...(await stage.newTask()), to: "intaking" })],
  "task.block": [ASSIGNEES, on("task", { reason: "Stuck" })],
  "task.resume": [ASSIGNEES, on("task")],
  "task.archive": [ASSIGNEES, on("task")],
  "task.restore": [ASSIGNEES, on("task")],
  "task.reopen": [ASSIGNEES, on("task")],
  "task.comment": [WORKERS, on("task", { body: "A thought" })],
  "task.setState": [ASSIGNEES, ({ task, state }) => ({ ...task, design: state.design })],
  "task.record": [ASSIGNEES, on("task", entry)],
  "task.setSettings": [OWNERS, inProject({ acceptanceCommands: ["true"] })],
  "task.ofCheckout": [TOKENS, () => target],
  "task.reportBranches": [WORKING_TOKENS, ({ task }) => ({ ...target, reports: [{ ...task, commit }] })],
  "task.commands": [OWN_AGENT, on("task")],
  "task.assure": [OWN_AGENT, on("task", { commit, results: [{ command: "true", exitCode: 1, durationMs: 1 }] })],
  "session.list": [READERS, inProject()],
  "session.report": [WORKING_TOKENS, () => ({ sessionId: "reporting", event: "prompted" })],
  "session.get": [MEMBERS, on("session")],
  "session.send": [["reviewer"], on("session", { text: "Go on." })],
  "session.wasSent": [SIGNED_IN, () => ({ requestId: "lost" })],
  "session.stop": [REVIEWERS, on("session", { reason: "Wait" })],
  "session.stopTask": [REVIEWERS, ofTask({ reason: "Wait" })],
  "session.resume": [["reviewer"], on("session")],
  "session.orders": [TOKENS, () => ({ sessionIds: ["running"] })],
  "session.update": [TOKENS, () => ({ sessionId: "running", commands: [] })],
  "session.recordResumed": [TOKENS, () => ({ sessionId: "running", stopIds: ["stop"], at: pause.from })],
  "inbox.list": [SIGNED_IN],
  "inbox.count": [SIGNED_IN],
  "inbox.markDone": [SIGNED_IN, on("session", { at: pause.from })],
  "handOff.list": [READERS, ofTask()],
  "handOff.record": [OWN_AGENT, ofTask({ to: "architect" })],
  "outcome.get": [READERS, ofTask()],
  "outcome.tallies": [READERS, inProject()],
  "outcome.report": [OWN_AGENT, ofTask(branch)],
  "outcome.confirm": [OWN_AGENT, ofTask({ stamp: "stamp" })],
  "result.submit": [WORKING_TOKENS, () => resultOf([addedFile("a.ts", "a")])],
  "result.get": [READERS, on("result", { number: 1 })],
  "diff.get": [MEMBERS, on("result", { number: 1 })],
  "diff.changeSet": [MEMBERS, on("changeSet", { number: 1 })],
  "diff.lines": [MEMBERS, ({ result }) => ({ source: { id: result.id, number: 1 }, ranges: [] })],
  "diff.setViewed": [MEMBERS, ({ result }) => ({ source: { id: result.id, number: 1 }, fileId: "x", isViewed: false })],
  "check.run": [TOKENS, () => ({ ...branch, base: "main", accounts: [] })],
  "check.requestExemption": [WORKING_TOKENS, () => ({ ...branch, reason: "Hotfix", target })],
  "gate.state": [TOKENS],
  "gate.recordBypass": [TOKENS, () => ({ ...pause, until: pause.from })],

  "repository.list": [READERS, inProject()],
  "repository.join": [OWNERS, ({ projectId, repositoryId: id }) => ({ projectId, id, intoId: id })],
  "repository.separate": [OWNERS, ({ projectId, repositoryId: id }) => ({ projectId, id })],
  "machine.findName": [WORKING_TOKENS, () => ({ machine: "laptop", path: "/elsewhere", repository: "elsewhere" })],
  "checkout.list": [READERS, inProject()],
  "checkout.setLayout": [OWN_AGENT, ({ layout }) => layout],
  "checkout.rescan": [MEMBERS, on("checkout")],
  "checkout.setAccess": [["reviewer"], on("checkout", { teammatesMayApply: false })],
  "checkout.forget": [REVIEWERS, on("checkout")],
  "harness.get": [READERS, inWorktree()],
  "harness.text": [READERS, ({ projectId, harnessFile }) => ({ projectId, ...harnessFile })],
  "harness.search": [READERS, inWorktree({ query: "rules" })],
  "harness.lastCommit": [READERS, inWorktree()],
  "harness.missingTexts": [WORKING_TOKENS, () => ({ digests: [] })],
  "harness.store": [OWN_AGENT, inWorktree({ from: 1, files: [], removed: [], texts: [] })],
  "refresh.list": [READERS, inProject()],
  "refresh.notify": [REVIEWERS, on("session")],
  "refresh.loaded": [WORKING_TOKENS, () => ({ ...target, root: "/shop", sessionId: "loading", stamps: [] })],
  "refresh.delivered": [WORKING_TOKENS, () => ({ sessionId: "loading", revision: 1 })],
  "taskFile.list": [OWN_AGENT, ({ checkout }) => ({ checkoutId: checkout.id })],
  "taskFile.report": [OWN_AGENT, ({ checkout }) => ({ checkoutId: checkout.id, name: "a", found: { condition: "gone" } })],
  "workbench.get": [READERS, inProject()],
  "workbench.report": [OWN_AGENT, inWorktree({ task_board: noFile, agent_state: noFile })],
  "setup.get": [READERS, inProject()],
  "setup.answer": [OWNERS, inProject({ question: "require_plan", value: false })],

  "changeSet.get": [READERS, on("changeSet")],
  "changeSet.content": [READERS, on("changeSet")],
  "changeSet.progress": [READERS, on("changeSet")],
  "changeSet.lacking": [MEMBERS, on("changeSet")],
  "changeSet.propose": [ASSIGNEES, async (stage) => ({ ...changes, revises: await stage.newChangeSet() })],
  "changeSet.preview": [REVIEWERS, inWorktree(changes)],
  "changeSet.apply": [REVIEWERS, on("changeSet")],
  "changeSet.discard": [REVIEWERS, (stage) => stage.newChangeSet()],
  "changeSet.revert": [REVIEWERS, on("changeSet")],
  "changeSet.bring": [REVIEWERS, ({ changeSet, worktreeId }) => ({ ...changeSet, worktreeId, branch: "main" })],
  "engineer.get": [MEMBERS, inProject()],
  "engineer.isOutdated": [MEMBERS, inProject()],
  "engineer.ask": [["reviewer"], inProject({ text: "Hello" })],
  "engineer.control": [REVIEWERS, inProject({ control: "stop" })],
  "engineer.setSettings": [OWNERS, inProject({ model: null })],
  "engineer.report": [WORKING_TOKENS, ({ checkout }) => ({ checkoutId: checkout.id, state: stopped, entries: [] })],
  "engineer.propose": [OWN_AGENT, () => ownChanges],
  "engineer.discard": [OWN_AGENT, on("changeSet")],
  "engineer.draftIssue": [OWN_AGENT, () => ({ title: "A fault" })],
  "fixedHarness.update": [REVIEWERS, inWorktree()],
  "fixedHarness.submit": [AGENTS, async (stage) => ({ ...ownChanges, ticket: await stage.newTicket() })],

  "issue.list": [READERS, inProject()],
  "issue.get": [READERS, on("draft")],
  "issue.settings": [READERS, inProject()],
  "issue.feedback": [MEMBERS, ({ checkout }) => ({ checkoutId: checkout.id })],
  "issue.preview": [REVIEWERS, on("draft")],
  "issue.draft": [WORKERS, inProject({ title: "A fault" })],
  "issue.edit": [ASSIGNEES, async (stage) => ({ ...(await stage.newDraft()), impact: "Some" })],
  "issue.check": [WORKERS, on("draft")],
  "issue.draftFromFeedback": [REVIEWERS, ({ checkout }) => ({ checkoutId: checkout.id, name: "fault.md" })],
  "issue.redact": [REVIEWERS, (stage) => stage.newDraft()],
  "issue.keep": [REVIEWERS, async (stage) => ({ ...stage.draft, keys: await stage.findingKeys() })],
  "issue.submit": [REVIEWERS, on("draft", { login: null })],
  "issue.record": [REVIEWERS, on("draft", { url: "http://github.invalid/upstream/tool/issues/1" })],
  "issue.reopen": [REVIEWERS, on("draft")],
  "issue.refresh": [MEMBERS, on("draft")],
  "issue.setTarget": [OWNERS, inProject({ repository: null })],
};

// biome-ignore format: one line for each
export const ROUTES: Record<string, Rule> = {
  "GET /healthz": [ANYONE],
  "GET /readyz": [ANYONE],
  "GET /metrics": [[]],
  "GET /": [SIGNED_IN],
  "GET /waiting": [SIGNED_IN],
  "GET /reviews/:review": [SIGNED_IN],
  "GET /tasks/:task": [SIGNED_IN],
  "GET /projects/:project/board": [SIGNED_IN],
  "GET /projects/:project/harness": [SIGNED_IN],
  "GET /projects/:project/audit": [SIGNED_IN],
  "GET /sign-in": [ANYONE],
  "GET /join": [ANYONE],
  "GET /client/countersign-0.1.0.tgz": [ANYONE],
  "GET /api/trpc/signIn.options": [ANYONE],
  "GET /api/oidc/callback": [ANYONE],
  "GET /api/audit/export.csv?projectId=:project": [MEMBERS],
  "GET /api/audit/export.json?projectId=:project": [MEMBERS],
  "GET /api/export/reviews.md?projectId=:project": [MEMBERS],
  "GET /api/export/reviews.json?projectId=:project": [MEMBERS],
  "POST /mcp": [TOKENS, () => ({ jsonrpc: "2.0", id: 1, method: "ping" })],
  "POST /api/auth/sign-in/email": [ANYONE],
  "GET /api/auth/get-session": [SIGNED_IN],
  "POST /api/auth/change-password": [SIGNED_IN],
  "GET /api/auth/passkey/generate-register-options": [SIGNED_IN],
  "POST /api/auth/passkey/verify-registration": [SIGNED_IN],
  "GET /api/auth/passkey/generate-authenticate-options": [ANYONE],
  "POST /api/auth/passkey/verify-authentication": [ANYONE],
  // It ends the callers' sessions, so it stays last.
  "POST /api/auth/sign-out": [ANYONE],
};

export const SOCKET_MESSAGES: Record<string, Rule> = {
  catchUp: [READERS, ({ projectId }) => [projectId, 0]],
  view: [MEMBERS, ({ review }) => [review.id, false]],
  // It is never answered.
  attend: [[], () => [true]],
  attach: [WORKING_TOKENS, () => [{ machine: "laptop", path: "/shop" }]],
};

// biome-ignore format: one line for each
export const MCP_TOOLS: Record<string, Rule> = {
  submit_plan: [AGENTS, async (stage) => ({ taskId: (await stage.newTask()).id, markdown: "# Plan", waitSeconds: 0 })],
  ask: [WORKING_TOKENS, () => ({ question: "Which?", waitSeconds: 0 })],
  wait_for_decision: [OWN_AGENT, on("review", { waitSeconds: 0 })],
  reply: [OWN_AGENT, (stage) => stage.newQuestion()],
  list_tasks: [TOKENS, () => ({})],
  get_task: [READING_AGENTS, on("task")],
  create_task: [WORKING_TOKENS, () => ({ title: "Task" })],
  edit_task: [OWN_AGENT, on("task", { description: "Less" })],
  move_task: [OWN_AGENT, async (stage) => ({ ...(await stage.newTask()), to: "intaking" })],
  record_task_state: [OWN_AGENT, on("task", { entry })],
  hand_off: [OWN_AGENT, async (stage) => ({ taskId: (await stage.newTask()).id, to: "architect" })],
  propose_changes: [OWN_AGENT, async (stage) => ({ title: "Add rules", files, revises: (await stage.newChangeSet()).id })],
  draft_issue: [OWN_AGENT, async (stage) => ({ title: "A fault", revises: await stage.newDraft() })],
};
