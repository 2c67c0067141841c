import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { resolveLinks } from "@/connector/harness/locate";
import { entryAt } from "@/connector/platform/files";
import type { Setup } from "@/connector/repositories/config";
import { firstCheckoutOf } from "@/connector/repositories/worktrees";
import { MAX_BODY_LENGTH } from "@/lib/issues/draft";
import { FEEDBACK_FOLDER, feedbackName, type ISSUE_OPERATIONS, MAX_FEEDBACK, pack } from "@/lib/issues/operations";
import { redact } from "@/lib/issues/privacy/redact";
import { readReport } from "@/lib/issues/read-report";
import { VCM_REPOSITORY } from "@/lib/issues/repository";
import { tooLong } from "@/lib/issues/schema";
import { redactCredentials } from "@/lib/platform/credentials/scan";
import type { InputOf } from "@/lib/platform/operation";
import { Refusal } from "@/lib/platform/refusal";
import { matchProject } from "./match";

export async function matchDraft(
  setup: Setup,
  { text, repository }: InputOf<(typeof ISSUE_OPERATIONS)["privacy.match"]>,
) {
  const publicRepositories = [VCM_REPOSITORY, ...(repository ? [repository] : [])];
  return pack(await matchProject(await firstCheckoutOf(setup), text, { publicRepositories }));
}

/** Null unless it is a plain file of the folder. A link could lead to any file of this machine. */
function pendingFile({ root }: Setup, name: string) {
  const path = `${FEEDBACK_FOLDER}/${name}`;
  const stats = entryAt(root, path);
  if (!stats?.isFile() || resolveLinks(root, path) !== path) return null;
  const isTooLong = stats.size > MAX_BODY_LENGTH;
  return { at: stats.mtime.toISOString(), text: isTooLong ? null : readFileSync(join(root, path), "utf8") };
}

export function listFeedback(setup: Setup) {
  const folder = join(setup.root, FEEDBACK_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => feedbackName.safeParse(name).success) : [];
  return names
    .sort()
    .slice(0, MAX_FEEDBACK)
    .flatMap((name) => {
      const file = pendingFile(setup, name);
      if (!file) return [];
      return {
        name,
        at: file.at,
        title: readReport(redactCredentials(file.text ?? "# A report that is too long")).title,
      };
    });
}

/** Reads the file without moving it, because VCM still uses it. The project's secrets are redacted first. */
export async function readFeedback(setup: Setup, { name }: InputOf<(typeof ISSUE_OPERATIONS)["feedback.read"]>) {
  const file = pendingFile(setup, name);
  if (!file) throw new Refusal("not_found", "This feedback file is gone. VCM may have dealt with it.");
  if (file.text === null) throw new Refusal("too_large", tooLong("feedback file", MAX_BODY_LENGTH));
  const found = await matchProject(await firstCheckoutOf(setup), file.text, { publicRepositories: [] });
  return redact(
    file.text,
    found.filter(({ kind }) => kind === "credential"),
  );
}
