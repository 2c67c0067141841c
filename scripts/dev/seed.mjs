// Fills an empty server through its API and its CLI, as people and their agents would.
import { createTRPCClient, httpLink } from "@trpc/client";
import pRetry from "p-retry";
import { CHANGE_SET, ISSUE, PASSWORD, PEOPLE, PLANS, QUESTION, REPOSITORY } from "./samples.mjs";

const clientFor = (url, headers) => createTRPCClient({ links: [httpLink({ url: `${url}/api/trpc`, headers })] });

async function signIn(url, { email }) {
  const response = await fetch(`${url}/api/auth/sign-in/email`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ email, password: PASSWORD }),
  });
  if (!response.ok) throw new Error(`${email} cannot sign in: ${await response.text()}`);
  const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  return { id: (await response.json()).user.id, api: clientFor(url, { cookie: cookies.join("; ") }) };
}

async function agentOf(url, person, projectId, repository) {
  const { token } = await person.api.token.create.mutate({ projectId, name: "Laptop" });
  const api = clientFor(url, { authorization: `Bearer ${token}` });
  const on = (branch) => ({
    sessionId: branch,
    target: { machine: "laptop", repository, worktree: `${repository}-${branch}`, branch },
  });
  return { token, api, on, submit: (branch, markdown) => api.plan.submit.mutate({ markdown, ...on(branch) }) };
}

async function decide(person, agent, { id, digest }, decision, note) {
  await person.api.review.decide.mutate({ id, digest, decision, note });
  await agent.api.review.acknowledge.mutate({ id, digest });
}

async function addPlans({ lead, backend, frontend }, agents) {
  const payments = await agents.backend.submit("retries", PLANS.payments);
  const comment = (person, fields) => person.api.comment.add.mutate({ reviewId: payments.id, ...fields });
  const thread = await comment(lead, {
    quote: "Delete keys after 24 hours.",
    body: "The provider retries for up to three days. Keep the keys for a week.",
  });
  await comment(backend, { replyTo: thread.id, body: "Agreed. A week of keys is about 40,000 rows." });
  await comment(frontend, { quote: "Return the stored result", body: "Does this cover a card that was declined?" });
  await decide(lead, agents.backend, payments, "change_requested", "Only the expiry needs to change.");
  await agents.backend.submit("retries", PLANS.revisedPayments);

  await agents.backend.submit("search-cursor", PLANS.search);
  await decide(lead, agents.frontend, await agents.frontend.submit("image-sizes", PLANS.images), "approved");
  const cart = await agents.frontend.submit("guest-cart", PLANS.cart);
  await decide(backend, agents.frontend, cart, "approved", "Add the counts together when a product is in both.");
  const coupons = await agents.frontend.submit("coupons", PLANS.coupons);
  await decide(lead, agents.frontend, coupons, "change_requested", "Say in which order they apply, and add a limit.");
  const rewrite = await agents.backend.submit("catalogue-service", PLANS.rewrite);
  await decide(lead, agents.backend, rewrite, "rejected", "An index would solve this at a fraction of the cost.");

  await agents.lead.api.question.ask.mutate({ questions: [QUESTION], ...agents.lead.on("sold-out") });
  return { cart };
}

/** Each plan has made a task too. */
async function addTasks({ lead, backend, frontend }, projectId, { cart }) {
  const { task, review } = lead.api;
  const create = (title, fields) => task.create.mutate({ projectId, title, ...fields });
  const move = async ({ id }, ...statuses) => {
    for (const to of statuses) await task.move.mutate({ id, to });
  };
  await create("Show the delivery date on the product page", { assigneeId: frontend.id });
  await create("Export orders as CSV", { description: "Accounting copies them by hand at the end of each month." });
  await move(await create("Find out why Safari drops the session", { assigneeId: frontend.id }), "intaking");
  const tax = await create("Charge VAT by the customer's country", { risk: "high", assigneeId: backend.id });
  await move(tax, "intaking", "discovering");
  const wallet = await create("Accept wallet payments", { risk: "medium", assigneeId: backend.id });
  await move(wallet, "intaking");
  await task.block.mutate({ id: wallet.id, reason: "The provider has not verified our domain yet." });
  await task.move.mutate({
    id: (await create("Add a wish list")).id,
    to: "cancelled",
    reason: "Too few would use it.",
  });
  await move({ id: (await review.get.query({ id: cart.id })).taskId }, "assuring");
}

async function addHarness(url, { lead }, projectId, { token }, machine, startConnector) {
  await machine.createRepository(REPOSITORY);
  await machine.connect([url], { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token });
  await startConnector();
  await pRetry(
    async () => {
      const [checkout] = await lead.api.checkout.list.query({ projectId });
      const worktreeId = checkout?.worktrees[0]?.id;
      const scan = worktreeId && (await lead.api.harness.get.query({ worktreeId }));
      if (!scan?.summary) throw new Error("The connector sent no scan.");
    },
    { minTimeout: 100, maxTimeout: 500, retries: 60 },
  );
  const { title, path, content } = CHANGE_SET;
  await machine.countersign(["changes", "propose", "--title", title, `${path}=${machine.writeDraft(path, content)}`]);
}

async function addSecondProject(url, { lead, backend }) {
  const { id: projectId } = await lead.api.project.create.mutate({ name: "Billing" });
  const invitation = await lead.api.invitation.create.mutate({ projectId, role: "reviewer" });
  await backend.api.link.accept.mutate({ secret: new URL(invitation.url).hash.slice(1) });
  await lead.api.project.setPolicy.mutate({ projectId, approvals: 2 });
  const agent = await agentOf(url, backend, projectId, "/src/billing");
  const { id, digest } = await agent.submit("invoice-numbers", PLANS.invoices);
  await backend.api.review.decide.mutate({ id, digest, decision: "approved" });
  await lead.api.task.create.mutate({ projectId, title: "Send a reminder when an invoice is overdue" });
}

export async function seed(url, machine, startConnector) {
  const { lead: owner, ...members } = PEOPLE;
  const lead = await signIn(url, owner);
  await lead.api.account.update.mutate({ name: owner.name });
  const { id: projectId } = await lead.api.project.create.mutate({ name: "Storefront" });
  for (const member of Object.values(members)) {
    await lead.api.member.create.mutate({ projectId, password: PASSWORD, ...member });
  }
  const team = { lead, backend: await signIn(url, members.backend), frontend: await signIn(url, members.frontend) };
  const agents = {};
  for (const [name, person] of Object.entries(team)) {
    agents[name] = await agentOf(url, person, projectId, "/src/storefront");
  }

  await addTasks(team, projectId, await addPlans(team, agents));
  await addHarness(url, team, projectId, agents.lead, machine, startConnector);
  await agents.lead.api.issue.draft.mutate(ISSUE);
  await addSecondProject(url, team);
}
