// VCM's own records. Only the fields named here leave the machine.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { entryAt } from "@/connector/platform/files";
import { isRunning } from "@/connector/platform/process";
import type { Worktree } from "@/connector/repositories/worktrees";
import type { VcmFacts } from "@/lib/harness/harness";
import type { VcmSession } from "@/lib/harness/report";
import { digestOfText } from "@/lib/platform/digest";
import { parseJson } from "@/lib/platform/json";
import { LIMITS } from "@/lib/platform/limits";
import { CHAIN_ROLES } from "@/lib/platform/workflow/role-chain";
import { resolveLinks } from "./locate";

export const VCM_REVISION_FILE = ".ai/vcm/harness/revision.json";
const PROJECT_SESSIONS = [".ai/vcm/harness-engineer/session.json", ".ai/vcm/translations/session.json"];

const label = z.string().max(200);
const optional = <Field extends z.ZodType>(field: Field) => field.optional().catch(undefined);
const record = z.object({
  role: label,
  status: label,
  pid: optional(z.int().positive()),
  model: optional(label),
  harnessRevision: optional(z.int().min(0)),
  updatedAt: optional(z.iso.datetime()),
});
const withRecord = z.object({ record: optional(record) });
const launch = z.object({ model: optional(label), effort: optional(label), permissionMode: optional(label) });
const settings = z.object({
  preferences: z.object({ launchTemplate: z.object({ roles: z.record(z.string(), launch) }) }),
});
const DEFAULT_LAUNCH = { model: "default", effort: "default", permissionMode: "bypassPermissions" };

function sessionOf({ record: found }: z.infer<typeof withRecord>, task: string | null): VcmSession[] {
  if (!found) return [];
  const { role, status, pid, model = null, harnessRevision = null, updatedAt = null } = found;
  return [
    {
      role,
      task,
      status,
      isAlive: status === "running" && pid !== undefined && isRunning(pid),
      model,
      revision: harnessRevision,
      updatedAt,
    },
  ];
}

/** `root` is the main worktree. `paths` are the files that it looked for, to be watched. */
export function readVcmRecords(root: string, worktrees: Worktree[]): { facts: VcmFacts; paths: string[] } {
  const paths: string[] = [];
  function read<Shape>(folder: string, path: string, schema: z.ZodType<Shape>): Shape | undefined {
    paths.push(join(folder, path));
    const stats = entryAt(folder, path);
    const isInside = folder === data || resolveLinks(folder, path) === path;
    if (!stats?.isFile() || stats.size > LIMITS.document || !isInside) return undefined;
    try {
      return schema.safeParse(parseJson(readFileSync(join(folder, path), "utf8"))).data;
    } catch {
      return undefined;
    }
  }
  const data = process.env.VCM_DATA_DIR || join(homedir(), ".vcm");
  const tasks = worktrees
    .filter(
      ({ path, branch }) => dirname(path) === join(root, ".claude/worktrees") && branch === `feature/${basename(path)}`,
    )
    .map(({ path: worktree, branch }) => {
      const slug = basename(worktree);
      const file = `projects/${digestOfText(root).slice(0, 16)}/tasks/${slug}.json`;
      const { title = null, status = null } =
        read(data, file, z.object({ title: optional(label), status: optional(label) })) ?? {};
      return { slug, title, status, branch: `${branch}`, worktree };
    });
  const sessions = [
    ...tasks.flatMap(({ slug, worktree }) => {
      const { roles = {} } =
        read(worktree, `.ai/vcm/sessions/${slug}.json`, z.object({ roles: z.record(z.string(), withRecord) })) ?? {};
      return Object.values(roles).flatMap((role) => sessionOf(role, slug));
    }),
    ...PROJECT_SESSIONS.flatMap((path) => sessionOf(read(root, path, withRecord) ?? {}, null)),
  ];
  const chosen = read(data, "settings.json", settings)?.preferences.launchTemplate.roles;
  const facts = {
    revision: read(root, VCM_REVISION_FILE, z.object({ revision: z.int().min(0) }))?.revision ?? 0,
    tasks,
    sessions: sessions.slice(0, 200),
    launch: Object.fromEntries(CHAIN_ROLES.map((role) => [role, { ...DEFAULT_LAUNCH, ...chosen?.[role] }])),
    bootstrap: read(root, ".ai/vcm/bootstrap/session.json", z.object({ status: label }))?.status ?? null,
  };
  return { facts, paths };
}
