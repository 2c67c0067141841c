import { z } from "zod";
import { filledTextField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { titleOf } from "@/lib/platform/markdown/title";
import type { Kind, Question } from "./kind";

const option = z.object({
  label: filledTextField("An option", LIMITS.label),
  description: textField("An option's description", LIMITS.label).optional(),
});

export const questionContent = z
  .array(
    z.object({
      question: filledTextField("A question", LIMITS.comment),
      header: textField("A question's header", LIMITS.label).optional(),
      multiSelect: z.boolean().default(false),
      options: z.array(option).max(20).default([]),
    }),
  )
  .min(1)
  .max(10)
  .refine(
    (questions) => new Set(questions.map(({ question }) => question)).size === questions.length,
    "Two questions are the same.",
  );

export const taskQuestion: Kind<Question[]> = {
  revisable: false,
  title: ([first]) => titleOf(first?.question ?? ""),
  markdown: () => "",
  questions: (questions) => questions,
  instruction: (decision, who) => (decision === "approved" ? `${who} answered.` : `${who} declined to answer.`),
};

export const question: Kind<Question[]> = { ...taskQuestion, content: questionContent };
