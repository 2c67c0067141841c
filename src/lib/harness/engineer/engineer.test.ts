import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { launchSchema } from "@/lib/identity/projects/engineer-launch";
import { entrySchema } from "./report";
import { ChatReader, signInOf } from "./stream";

const text = fc.string({ unit: "binary", size: "large" });

test("however a reply is cut into pieces, its one entry grows into the whole", () => {
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), (pieces) => {
      const reader = new ChatReader("/copy", randomUUID);
      const entries = pieces.flatMap((text) =>
        reader.read({
          type: "stream_event",
          event: { type: "content_block_delta", delta: { type: "text_delta", text } },
        }),
      );
      const whole = { type: "assistant", message: { content: [{ type: "text", text: pieces.join("") }] } };
      expect(new Set(entries.map(({ id }) => id)).size).toBe(1);
      expect(reader.read(whole)).toEqual(entries.slice(-1));
      expect(reader.read(whole)[0]?.id).not.toBe(entries[0]?.id);
    }),
    { seed: 1 },
  );
});

test("any tool call makes entries that the server accepts, and never shows what a file holds", () => {
  const input = fc.dictionary(fc.constantFrom("file_path", "pattern", "title"), fc.oneof(text, fc.jsonValue()));
  fc.assert(
    fc.property(text, input, fc.boolean(), (name, input, is_error) => {
      const reader = new ChatReader("/copy", randomUUID);
      const result = { type: "tool_result", tool_use_id: "a", is_error, content: "What the file holds" };
      const entries = [{ type: "tool_use", id: "a", name, input }, result].flatMap((block) =>
        reader.read({ type: "assistant", message: { content: [block] } }),
      );
      expect(entries.map((entry) => entrySchema.parse(entry))).toMatchObject([{ outcome: "running" }, {}]);
      expect(JSON.stringify(entries)).not.toContain(result.content);
    }),
    { seed: 1, examples: [["Read", { file_path: { toString: 1 } }, false]] },
  );
});

test("only a sign-in that is certain to be no subscription is shared", () => {
  expect(signInOf({ tokenSource: "none", apiKeySource: "ANTHROPIC_API_KEY" })).toBe("api_key");
  expect(signInOf({ apiProvider: "bedrock" })).toBe("api_key");
  expect(signInOf({ tokenSource: "none" })).toBe("signed_out");
  const doubtful = [{}, { tokenSource: "CLAUDE_CODE_OAUTH_TOKEN" }, { subscriptionType: "max", apiKeySource: "key" }];
  expect(doubtful.map(signInOf)).toEqual(["personal", "personal", "personal"]);
});

test("a model's name cannot be an option or a second word", () => {
  const accepts = (model: string) => launchSchema.safeParse({ model, effort: null }).success;
  expect(["opus[1m]", "us.anthropic.claude-sonnet-4:0"].map(accepts)).toEqual([true, true]);
  expect(["--add-dir=/", "opus --add-dir /", "opus\n", ""].some(accepts)).toBe(false);
});
