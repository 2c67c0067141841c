import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Credential, Detector } from "./credential";
import { isMasked } from "./placeholders";

/**
 * The vendor rules that are used. Left out are the one that lets a text switch scanning off, the one that reads files,
 * and those for URLs and private keys, which miss more than the patterns beside this file do.
 */
const LABELS: Record<string, string> = {
  "1password": "1Password token",
  anthropic: "Anthropic key",
  aws: "AWS key id",
  github: "GitHub token",
  linear: "Linear key",
  npm: "npm token",
  openai: "OpenAI key",
  sendgrid: "SendGrid key",
  shopify: "Shopify token",
  slack: "Slack token",
};

/** An account id grants nothing, and the range given for a secret key is wrong. Assignments find that key. */
const IGNORED_MESSAGES = ["AWSAccountID", "AWSSecretAccessKey"];

type Creator = (typeof rules)[number];
type Context = Parameters<Creator["create"]>[0];
type Source = Parameters<NonNullable<ReturnType<Creator["create"]>["file"]>>[0];

// The rules are called directly: secretlint's own runner is asynchronous, and its results repeat the secret.
const detectorFor =
  (rule: Creator, label: string): Detector =>
  (text) => {
    const found: Credential[] = [];
    const context = {
      createTranslator: () => (messageId: string) => messageId,
      report({ message, range: [start, end] }: { message: string; range: [number, number] }) {
        if (IGNORED_MESSAGES.includes(message) || isMasked(text.slice(start, end))) return;
        found.push({ label, start, end, certain: true });
      },
    };
    rule.create(context as unknown as Context, { enableIDScanRule: true }).file?.({ content: text } as Source);
    return found;
  };

export const SECRETLINT_DETECTORS = rules.flatMap((rule) => {
  const label = LABELS[rule.meta.id.replace("@secretlint/secretlint-rule-", "")];
  return label ? [detectorFor(rule, label)] : [];
});
