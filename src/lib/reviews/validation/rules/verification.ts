import type { Rule } from "@/lib/platform/validation/pipeline";

const MENTIONS = [
  /(?<![a-z])(?:(?:py|vi|unit|doc)?test|r?spec\b|jest|playwright|cypress|lint|type-?check|tsc\b|smoke)/i,
  /\b(?:v[eé]rif|acceptance|success criteria|definition of done|expected\b|(?:check|confirm|ensure|validate) (?:that|it|the)\b)/i,
  /^#+ .{0,40}validation|\b(?:run|cargo|go|make) (?:build|check|vet)\b/im,
  /prüf|prueba|comprob|тест|провер|перевір|测试|測試|验证|驗證|验收|テスト|検証|確認|테스트|검증|확인/i,
];

/** Any mention of testing or checking satisfies it, so it only reports a plan that has none. */
export const verificationRule: Rule<{ text: string }> = {
  id: "no-verification",
  layer: "semantic",
  check: ({ text }) =>
    MENTIONS.some((pattern) => pattern.test(text))
      ? []
      : [
          {
            severity: "warning",
            message: "The plan does not say how the work will be verified.",
            remedy: "Ask for the tests or the commands that will show it is done.",
            location: {},
          },
        ],
};
