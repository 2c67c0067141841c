import type { Command } from "commander";
import { printable } from "@/lib/platform/text/printable";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { openClient } from "../client";
import { JSON_OPTION, type JsonOption, printResult } from "../output";

async function status(options: JsonOption) {
  const { client, url } = await openClient();
  const [{ user, project }, pending] = await Promise.all([
    client.agent.whoami.query(),
    client.review.list.query({ state: "pending" }),
  ]);
  const reviews = pending.items.map(({ id, kind, title, ownerId, target }) => ({
    id,
    kind,
    title,
    branch: target?.branch ?? null,
    yours: ownerId === user.id,
    url: `${url}/reviews/${id}`,
  }));
  const section = (heading: string, yours: boolean) => {
    const lines = reviews
      .filter((review) => review.yours === yours)
      .flatMap(({ kind, title, branch, url }) => [
        `  ${KIND_TRAITS[kind].name}: ${printable(title)}${branch ? ` (${printable(branch)})` : ""}`,
        `    ${url}`,
      ]);
    return lines.length > 0 && [heading, ...lines].join("\n");
  };
  const paragraphs = [
    printable(`Connected to ${project.name} at ${url}, as ${user.name}.`),
    section("Yours, waiting for review:", true),
    section("Your teammates', waiting for review:", false),
    reviews.length === 0 && "Nothing is waiting for review.",
    pending.nextCursor && `These are the latest ${reviews.length}. The rest are at ${url}`,
  ];
  printResult({ value: { url, project, reviews }, text: paragraphs.filter(Boolean).join("\n\n") }, options);
}

export function addStatus(program: Command) {
  program
    .command("status")
    .description("list what is waiting for review, with links")
    .option(...JSON_OPTION)
    .action(status);
}
