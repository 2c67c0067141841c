import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { failedAs } from "@/connector/repositories/request";
import { requireWorktree } from "@/connector/repositories/require-worktree";
import { hasRoles, installBuiltIn } from "@/lib/harness/fixed/install";
import type { FIXED_OPERATIONS } from "@/lib/harness/fixed/operations";
import { overwrittenBy, requireUpdatable } from "@/lib/harness/fixed/review";
import type { Harness } from "@/lib/harness/harness";
import { INSTALLERS } from "@/lib/harness/installers";
import type { InputOf, OutputOf } from "@/lib/platform/operation";
import { Refusal } from "@/lib/platform/refusal";
import { draftIn } from "../change-sets/draft";
import { maskKeyIn } from "../mask-key";
import { Scanner } from "../scanner";
import { findVcmInstaller } from "../vcm-installer";
import { readBuiltIn } from "./built-in";
import { installVcm } from "./vcm";

async function runVcm(worktree: string, harness: Harness) {
  const installer = findVcmInstaller(worktree);
  if (!installer) {
    const advice = "Install it there with `npm install -g vibe-coding-master`.";
    throw new Refusal("conflict", `The connector does not find \`vcm\` on its PATH. ${advice}`);
  }
  requireUpdatable(harness, "vcm", installer.version);
  return {
    title: INSTALLERS.vcm.commitSubject,
    summary: `This is what the installer of VCM ${installer.version} did to a scratch copy of the harness.`,
    edits: await installVcm(installer, worktree, harness),
  };
}

function runBuiltIn(harness: Harness, choice: boolean | undefined) {
  const builtIn = readBuiltIn();
  const withRoles = choice ?? hasRoles(harness, builtIn);
  requireUpdatable(harness, "countersign", builtIn.version);
  const parts = withRoles ? "its core and the roles" : "its core only";
  return {
    title: harness.fixed ? INSTALLERS.countersign.commitSubject : "Install the fixed harness",
    summary: `Countersign's built-in harness ${builtIn.version}, with ${parts}. Text outside its blocks stays as it is.`,
    edits: installBuiltIn(harness, builtIn, withRoles),
  };
}

type Order = InputOf<(typeof FIXED_OPERATIONS)["fixedHarness.propose"]> & { config: CheckoutConfig };

export async function proposeFixedHarness(
  order: Order,
): Promise<OutputOf<(typeof FIXED_OPERATIONS)["fixedHarness.propose"]>> {
  const { config, worktree, ticket, withRoles, overwrite } = order;
  const checkout = requireWorktree(config, worktree);
  const { harness } = await new Scanner(worktree, checkout, maskKeyIn(config.folder)).scan();
  const { edits, ...wording } =
    harness.fixed?.installer === "vcm" ? await runVcm(worktree, harness) : runBuiltIn(harness, withRoles);
  if (edits.length === 0) return { outcome: "current" };
  const paths = overwrittenBy(harness, edits);
  if (paths.some((path) => !overwrite.includes(path))) return { outcome: "would_overwrite", paths };

  const listed = paths.map((path) => `- \`${path}\``).join("\n");
  const riskNotes = listed && `This replaces text that was edited by hand, or may have been:\n\n${listed}`;
  const draft = await draftIn(checkout, edits, true);
  const { id } = await createClient(config.connection)
    .fixedHarness.submit.mutate({ ...draft, ...wording, riskNotes, ticket })
    .catch((error) => Promise.reject(failedAs("refused", error) ? new Refusal("invalid", error.message) : error));
  return { outcome: "proposed", reviewId: id };
}
