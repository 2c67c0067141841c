import type { Finding } from "@/lib/platform/validation/finding";
import { type Rule, rulesOn, validate } from "@/lib/platform/validation/pipeline";
import type { ParsedFile } from "../file";
import type { Harness } from "../harness";
import { FILE_KINDS } from "../paths";
import { broadPermissionRule } from "./broad-permission";
import { brokenImportRule } from "./broken-import";
import { brokenLinkRule } from "./broken-link";
import { conflictingRuleRule } from "./conflicting-rule";
import { contextWeightRule } from "./context-weight";
import { docRule } from "./doc";
import { driftRule } from "./drift";
import { duplicateNameRule } from "./duplicate-name";
import { duplicateRuleRule } from "./duplicate-rule";
import { emptySkillRule } from "./empty-skill";
import { frontmatterRule } from "./frontmatter";
import { hookScriptRule } from "./hook-script";
import { inlineShellRule } from "./inline-shell";
import { installerTrapRule } from "./installer-trap";
import { invalidConfigRule } from "./invalid-config";
import { managedRule } from "./managed";
import { missingPathRule } from "./missing-path";
import { nameRule } from "./name";
import { notExecutableRule } from "./not-executable";
import { personalFileRule } from "./personal-file";
import { requiredFieldsRule } from "./required-fields";
import { secretRule } from "./secret";
import { sizeRule } from "./size";
import { skillLayoutRule } from "./skill-layout";
import { toolsKeyRule } from "./tools-key";
import { unknownToolRule } from "./unknown-tool";
import { unknownValueRule } from "./unknown-value";
import { unreadableRule } from "./unreadable";

const FILE_RULES = [
  unreadableRule,
  invalidConfigRule,
  frontmatterRule,
  requiredFieldsRule,
  nameRule,
  duplicateNameRule,
  unknownToolRule,
  toolsKeyRule,
  unknownValueRule,
  skillLayoutRule,
  sizeRule,
  secretRule,
  broadPermissionRule,
  personalFileRule,
  inlineShellRule,
  hookScriptRule,
  notExecutableRule,
  managedRule,
  installerTrapRule,
  brokenImportRule,
  brokenLinkRule,
  missingPathRule,
  conflictingRuleRule,
  duplicateRuleRule,
  docRule,
];

export const HARNESS_RULES: Rule<Harness>[] = [
  emptySkillRule,
  contextWeightRule,
  ...rulesOn(({ facts }: Harness) => ({ drift: facts.git?.drift ?? null }), [driftRule]),
];

const rulesByKind = (readsHarness: boolean) =>
  new Map(
    FILE_KINDS.map((kind) => [
      kind,
      FILE_RULES.filter((rule) => rule.readsHarness === readsHarness && rule.kinds.includes(kind)),
    ]),
  );
const [ALONE, IN_HARNESS] = [rulesByKind(false), rulesByKind(true)];
const foundAlone = new WeakMap<ParsedFile, Finding[]>();

export function findingsOn(harness: Harness, file: ParsedFile): Finding[] {
  const run = (rules: typeof ALONE) => validate({ file, harness }, rules.get(file.kind) ?? []).findings;
  const alone = foundAlone.get(file) ?? run(ALONE);
  foundAlone.set(file, alone);
  return [...alone, ...run(IN_HARNESS)];
}
