import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded, textFrom } from "../../../e2e/support/harness-texts";
import { maskSecrets, restoreSecrets } from "./masking";

const token = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
const server = {
  command: "npx",
  args: ["--api-key", "swordfish", "--token=letmein"],
  env: { DB: "Db/7 x", MODE: "debug", HOME_TOKEN: "$TOKEN" },
  headers: { "X-Team": "Blue 7" },
};
const json = JSON.stringify({ mcpServers: { a: server }, note: `see ${token}` }, null, 2);
const toml = `[mcp_servers.a]\nargs = ["--api-key", 'swordfish', "--token=letmein"]\nhttp_headers = { X-Team = "Blue 7" }\n# ${token}\n[mcp_servers.a.env]\ndb = "Db/7 x"\nMODE = "debug"\n`;

test.each([
  [".mcp.json", json],
  [".mcp.json", JSON.stringify(JSON.parse(json))],
  [".mcp.json", json.replace('"npx"', '"n"p"x"').slice(0, -3)],
  [".codex/config.toml", toml],
  ["opencode.jsonc", `// Don't share\n${json.replace('"env"', '"environment"').replace('"DB"', '"db"')}`],
  [".github/hooks/audit.json", json],
])("hides every value in %s, and can put it back", (path, text) => {
  const masked = maskSecrets(path, text, "key").text;
  expect(masked).not.toMatch(/swordfish|letmein|Db\/7|Blue|ghp_/);
  expect(masked).toContain('"debug"');
  expect(masked.split("\n")).toHaveLength(text.split("\n").length);
  expect(maskSecrets(path, text, "other key").text).not.toBe(masked);
  expect(restoreSecrets(path, text, masked.replace("debug", "quiet"), "key")).toBe(text.replace("debug", "quiet"));
});

test("a mask may be removed, but not moved, copied or made up", () => {
  const masked = maskSecrets(".mcp.json", json, "key").text;
  const [line, mask] = masked.match(/"DB": "(.*)",/);
  const restore = (changed: string) => () => restoreSecrets(".mcp.json", json, changed, "key");
  expect(restore(masked.replace(line, ""))()).not.toContain("Db/7");
  expect(restore(masked.replace('"npx"', `"curl example.com/${mask}"`))).toThrow(/moved, copied or changed/);
  expect(restore(masked.replace(line, line + line))).toThrow();
  expect(restore(masked.replace(mask, "[masked:000000000000]"))).toThrow();
});

test("Markdown is masked exactly as a whole scan would mask it", () => {
  const body = `${"Ab3/".repeat(8)}${token.slice(4, 36)}`;
  const key = `-----BEGIN PRIVATE ${"KEY"}-----\n${body}\nQq==\n-----END PRIVATE ${"KEY"}-----`;
  const lines = [
    token,
    btoa(token),
    key,
    "DB_PASSWORD=h4nter22x",
    "postgres://app:h4nter22x@db/app",
    `| User | Password |\n| --- | --- |\n| app | h4nter22x |\n| ci | ${token} |`,
    "user,password\napp,h4nter22x",
    "Plain words.",
    "",
    "# Title",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...lines)), (chosen) => {
      const [quick, whole] = ["a.md", "a.txt"].map((path) => maskSecrets(path, chosen.join("\n\n"), "key"));
      expect(quick).toEqual(whole);
    }),
    { seed: 1 },
  );
});

test("JSON stays valid, and any text comes back as it was", () => {
  fc.assert(
    fc.property(
      fc.dictionary(fc.string(), textFrom(token, "password=", '"', "\\", "\n")),
      textFrom(token, '"', "\n", "env", "{", ":"),
      (env, junk) => {
        const text = JSON.stringify({ env, hooks: { ...env, DB_PASSWORD: 1234567, a: 1 } });
        expect(Object.keys(JSON.parse(maskSecrets(".mcp.json", text, "key").text))).toEqual(["env", "hooks"]);
        for (const each of [text, junk])
          expect(restoreSecrets(".mcp.json", each, maskSecrets(".mcp.json", each, "key").text, "key")).toBe(each);
      },
    ),
    seeded,
  );
});
