import type { Command } from "commander";
import { countOf } from "@/lib/platform/text/count";
import { printable } from "@/lib/platform/text/printable";
import type { Outputs } from "@/server/app/api/router-type";
import { openClient } from "../client";
import { JSON_OPTION, type JsonOption, printResult } from "../output";
import { listPaths } from "../paths";

interface Options extends JsonOption {
  branch?: string;
  base?: string;
  requestExemption?: string;
}

const BASES = {
  plan: "has an approved plan",
  exemption: "has an approved exemption for this commit",
  exempt_account: "comes from an exempt account",
  exempt_paths: "changes only exempt paths",
};

type Verdict = Outputs["check"]["run"];

function describeElsewhere({ elsewhere }: Verdict, isShallow: boolean) {
  const advice = isShallow
    ? "This clone is shallow, so only its remote tells which repository it is. Fetch the whole history, or have an owner join the two under Settings → Agents."
    : "If this is a fork of it, or it has moved, an owner can join the two under Settings → Agents.";
  return elsewhere.flatMap(({ name, remote }) => [
    "",
    `A branch of this name is approved in another repository, ${printable(remote ?? name)}.`,
    advice,
  ]);
}

function describe(branch: string, verdict: Verdict, isShallow: boolean, answer?: string) {
  const { ok, basis, approved, pending, unmetRules, unplanned } = verdict;
  const lines = [`${ok ? "Passed" : "Failed"}: ${branch} ${basis ? BASES[basis] : "has no approved plan"}.`];
  lines.push(
    ...approved.map(({ url }) => `Approved: ${url}`),
    ...pending.map(({ url }) => `Waiting for review: ${url}`),
  );
  if (answer) lines.push("", printable(answer));
  for (const { rule, approvals, approvers, files } of unmetRules) {
    const from = approvers.length > 0 ? ` from ${approvers.join(", ")}` : "";
    const need = `${countOf(approvals, "approval")}${from}`;
    lines.push("", `The rule for ${rule} is not met. It needs ${need}, on a plan that covers it.`, ...listPaths(files));
  }
  if (unplanned.length > 0) lines.push("", "Changed, but not named in the plan:", ...listPaths(unplanned));
  lines.push(...describeElsewhere(verdict, isShallow));
  if (!ok && pending.length === 0) {
    lines.push(
      "",
      "Get a plan approved: countersign plan submit FILE",
      'Or ask the team to exempt this commit: countersign check --request-exemption "REASON"',
    );
  }
  return lines.join("\n");
}

async function check(options: Options) {
  const { requireCheckout } = await import("@/connector/repositories/checkout");
  const { describeBranch } = await import("@/connector/tasks/footprint/branch");
  const { reportCurrentFootprint } = await import("@/connector/tasks/footprint/report");
  const checkout = requireCheckout();
  const { client, target = checkout.target } = await openClient();
  const state = { ...(await describeBranch(checkout, options)), target };
  const { branch, base, commit } = state;
  // Reporting the footprint ties a new branch to a plan made on this machine. The check does not depend on it.
  if (branch === checkout.branch) await reportCurrentFootprint(client, checkout).catch(() => {});
  let verdict = await client.check.run.mutate(state);
  if (!verdict.ok && options.requestExemption !== undefined) {
    await client.check.requestExemption.mutate({ ...state, reason: options.requestExemption });
    verdict = await client.check.run.mutate(state);
  }
  const { decidedExemption, ...result } = verdict;
  const answer = decidedExemption && (await client.review.wait.mutate({ ...decidedExemption, waitMs: 0 }));
  if (decidedExemption) await client.review.acknowledge.mutate(decidedExemption);
  const value = { ...result, branch, base, commit, feedback: answer?.feedback ?? null };
  const text = describe(branch, verdict, !target.identity?.root, answer?.message);
  printResult({ value, text, negative: !verdict.ok }, options);
}

export function addCheck(program: Command) {
  program
    .command("check")
    .summary("for CI: pass only if this branch has an approved plan")
    .description("exit 0 only if this branch has an approved plan, and meets the rules for what it really changed")
    .option("--branch <name>", "the branch that HEAD is (default: from CI's variables, or the checkout)")
    .option("--base <name>", "the branch to compare with (default: from CI's variables, or the default branch)")
    .option("--request-exemption <reason>", "if it fails, ask the team to let this commit pass")
    .option(...JSON_OPTION)
    .action(check);
}
