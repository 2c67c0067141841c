import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";

const ASKS_PLATFORM =
  /\bprocess\.platform\b|\bos\.(platform|type)\(|\{[^}]*\bplatform\b[^}]*\} (from "node:(os|process)"|= process\b)/;
const ALLOWED = ["lib/platform/os.ts"];

test("only src/lib/platform/os.ts asks which system it runs on", () => {
  const asking = readdirSync("src", { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path) && !path.includes("/generated/") && !ALLOWED.includes(path))
    .filter((path) => ASKS_PLATFORM.test(readFileSync(join("src", path), "utf8")));
  expect(asking).toEqual([]);
});
