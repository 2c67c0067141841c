// All that the Harness Engineer can do beyond reading. None of it waits, decides or touches a task.

import { z } from "zod";
import { CHANGE_SET } from "@/lib/harness/change-sets/change-set";
import { findingsOf } from "@/lib/harness/findings";
import { sharedScan } from "@/lib/harness/personal";
import { describeReceipt } from "@/lib/issues/receipt";
import { describeFinding } from "@/lib/platform/validation/finding";
import { defineTool } from "../tool";
import { proposeChangeSet } from "./change-sets";
import { draftIssueTool } from "./issues";

const MAX_LISTED = 100;

const propose = defineTool({
  ...proposeChangeSet,
  input: proposeChangeSet.input.pick({ title: true, summary: true, riskNotes: true, files: true, revises: true }),
  async run({ revises, files, ...wording }, { api, source, readBases, engineer }) {
    const { id, version, risk } = await api.engineer.propose.mutate({
      ...wording,
      ...source,
      files,
      ...(await readBases?.(files)),
      revises: revises ? { id: revises } : undefined,
      origin: engineer?.isBootstrap ? "bootstrap" : "engineer",
    });
    return { id, version, risk, next: "People review it now. Nothing is written before they approve and apply it." };
  },
});

const discard = defineTool({
  name: "discard_changes",
  description: "Take back a change set that you proposed and that is not approved, when it is no longer wanted.",
  input: z.object({ id: z.string() }),
  readOnly: false,
  run: ({ id }, { api }) => api.engineer.discard.mutate({ id }),
});

const draftIssue = defineTool({
  ...draftIssueTool,
  input: draftIssueTool.input.omit({ revises: true, repository: true }),
  async run(fields, { api, engineer }) {
    const receipt = await api.engineer.draftIssue.mutate({ ...fields, worktreeId: engineer?.worktreeId });
    return { id: receipt.id, next: describeReceipt(receipt) };
  },
});

const harnessStatus = defineTool({
  name: "harness_status",
  description:
    "Read the harness's findings, which files an installer manages, what the bootstrap still lacks, the running sessions and the pending change sets.",
  input: z.object({}),
  readOnly: true,
  async run(_, { api, engineer }) {
    const worktreeId = `${engineer?.worktreeId}`;
    // The Engineer uses its host's token, but the whole project reads its replies, so personal files are left out.
    const { files, summary } = sharedScan(await api.harness.get.query({ worktreeId }));
    if (!summary) return "The harness has not been scanned yet.";
    const projectId = (await api.agent.whoami.query()).project.id;
    const sessions = (await api.refresh.list.query({ projectId })).filter((each) => each.worktreeId === worktreeId);
    const pending = await api.review.list.query({ projectId, kind: CHANGE_SET, state: "pending" });
    return {
      runningSessions: sessions.map(({ role, need }) => `${role ?? "no role"}: ${need ? `needs ${need}` : "current"}`),
      pendingChangeSets: pending.items.map(({ id, title }) => ({ id, title })),
      fixedHarness: summary.fixed,
      managed: files.flatMap(({ path, status, managed }) =>
        managed ? `${path}: ${managed.ownership}, ${status}` : [],
      ),
      bootstrap: summary.bootstrap,
      findings: findingsOf({ files, summary }).slice(0, MAX_LISTED).map(describeFinding),
    };
  },
});

export const ENGINEER_TOOLS = [propose, discard, draftIssue, harnessStatus];
