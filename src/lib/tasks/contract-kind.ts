import { type Loose, objectIn, objectsIn, textIn, textsIn } from "@/lib/platform/loose";
import { fenced } from "@/lib/platform/markdown/fenced";
import { namedPaths } from "@/lib/platform/paths/named-paths";
import type { Rule } from "@/lib/platform/validation/pipeline";
import { RISKS } from "@/lib/platform/validation/risk";
import type { Kind } from "@/lib/reviews/kinds/kind";
import { plan } from "@/lib/reviews/kinds/plan";
import { PLAN_RULES } from "@/lib/reviews/validation/rules";

export interface ContractContent {
  title: string;
  contract: Loose;
}

const EXACT = "## The exact contract";

const item = (text: string) => `- ${text.replaceAll("\n", "\n  ")}`;
const section = (heading: string, items: string[]) =>
  items.length > 0 ? [`## ${heading}`, items.map(item).join("\n")] : [];

const described = (records: unknown, more: (record: Loose) => string = () => "") =>
  objectsIn(records).map((record) => `**${textIn(record.id)}** ${textIn(record.description)}${more(record)}`);

const declaredRisk: Rule<{ content: ContractContent }> = {
  id: "declared-risk",
  layer: "semantic",
  check: ({ content }) =>
    RISKS.filter((risk) => risk !== "low" && risk === content.contract.risk).map((risk) => ({
      severity: "info",
      message: `The contract declares ${risk} risk.`,
      location: { pointer: "/risk" },
      risk,
    })),
};

/** A Dev Flow contract at the task gate. */
export const contract: Kind<ContractContent> = {
  revisable: false,
  title: ({ title }) => title,
  markdown: ({ title, contract }) =>
    [
      `# ${title}`,
      `Profile: ${textIn(contract.profile)}. Risk: ${textIn(contract.risk)}.`,
      ...section("Scope", textsIn(contract.scope)),
      ...section("Not in scope", textsIn(contract.nonGoals)),
      ...section("Criteria", described(contract.acceptanceCriteria)),
      ...section("Tasks", described(contract.tasks)),
      ...section("Guide", textsIn(objectIn(contract.guide).content)),
      ...section(
        "Verification",
        described(contract.validations, ({ command }) => (command ? `\n${fenced(textIn(command), "sh")}` : "")),
      ),
      ...section(
        "Risks",
        described(contract.risks, ({ control }) => ` Control: ${textIn(control)}`),
      ),
      EXACT,
      fenced(JSON.stringify(contract, null, 2), "json"),
    ].join("\n\n"),
  rules: [...PLAN_RULES, declaredRisk],
  paths: ({ text, worktree }) => namedPaths(text.slice(0, text.lastIndexOf(EXACT)), worktree),
  instruction: plan.instruction,
};
