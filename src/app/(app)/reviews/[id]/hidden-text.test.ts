import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { QueryProvider } from "@/components/app/data/provider";
import { PeopleProvider } from "@/components/identity/project/people";
import { queryClient, trpc } from "@/components/platform/data/trpc";
import { Revealed } from "@/components/platform/ui/revealed";
import { Comment } from "./discussion/comment";
import { Quote } from "./discussion/quote";
import { QuestionField } from "./kinds/question-field";

const user = { id: "owner", name: "Owner" };
const project = { role: "owner", members: [user], formerMembers: [] };
queryClient.setQueryData(trpc.account.me.queryKey(), { user });

const hiding = (word: string) => `${word}\u202E\u200B`;
const render = (component, props) =>
  renderToStaticMarkup(
    createElement(QueryProvider, null, createElement(PeopleProvider, { project }, createElement(component, props))),
  );
const wordsBeforeMarks = (html: string) =>
  Array.from(html.matchAll(/(\w+)<mark[^>]*>U\+202E U\+200B<\/mark>/g), ([, word]) => word);

test("a question shows what is hidden in each of its texts", () => {
  const options = [{ label: hiding("label"), description: hiding("description") }];
  const html = render(QuestionField, {
    question: { header: hiding("header"), question: hiding("question"), options },
    reply: { chosen: [], other: "" },
    answer: hiding("answer"),
  });
  expect(wordsBeforeMarks(html)).toEqual(["header", "question", "label", "description", "answer"]);
});

test("a comment shows what is hidden in its quotation, suggestion, words and code", () => {
  const body = `${hiding("before")} @Owner \`${hiding("code")}\` ${hiding("after")}`;
  const html =
    render(Quote, { anchor: { quote: hiding("quote") } }) +
    render(Comment, { comment: { at: "2026-01-01T00:00:00Z", suggestion: hiding("suggestion"), body } });
  expect(wordsBeforeMarks(html)).toEqual(["quote", "suggestion", "before", "code", "after"]);
});

test("line endings, emoji and the joiners that a script needs are not marked", () => {
  const text = "👩‍💻 می\u200Cخواهم\tdone";
  expect(render(Revealed, { text: `${text}\r\n` })).toBe(`${text}\n`);
});
