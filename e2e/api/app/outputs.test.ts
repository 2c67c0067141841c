import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { outputOf } from "../../../src/server/app/api/output";
import { appRouter } from "../../../src/server/app/api/router";
import { createCallerFactory, open, router } from "../../../src/server/app/api/trpc";

test("every procedure that the manual calls stable declares its output", () => {
  const sections = readFileSync("docs/api.md", "utf8").split(/^#+ /m);
  const table = sections.find((section) => section.startsWith("Stable procedures"));
  const stable = [...table.matchAll(/^\| `(\w+\.\w+)/gm)].map(([, name]) => name);
  expect(stable).toContain("review.decide");
  expect(stable.filter((name) => !appRouter._def.procedures[name]._def.output)).toEqual([]);
});

function callReturning(row: object) {
  const service = async () => row;
  const get = open.output(outputOf(service, z.object({ id: z.string() }))).query(service);
  return createCallerFactory(router({ get }))({}).get();
}

test("a field that is not declared is not sent", async () => {
  expect(await callReturning({ id: "token", hash: "secret" })).toEqual({ id: "token" });
});

test("a result that does not match its schema is the server's fault, not the caller's", async () => {
  await expect(callReturning({ id: 7 })).rejects.toMatchObject({ code: "INTERNAL_SERVER_ERROR" });
});
