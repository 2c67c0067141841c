import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findCredentialsAndMarkers, isOpaque, removeCredentials } from "./remove";

const TOKEN = `ghp_${btoa("not a real key, only its shape").slice(0, 36)}`;
const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString().trim();

test("a token goes wherever it stands, the rest stays, and its marker is found in its place", () => {
  const around = fc.string({ unit: fc.constantFrom("a", " ", "\n", "*", "=", '"', "TOKEN=", "é") });
  fc.assert(
    fc.property(around, around, (before, after) => {
      const stored = removeCredentials(`${before} ${TOKEN} ${after}`);
      expect(stored.replace(/\[REDACTED GitHub token #\w{8}\]/, "")).toBe(`${before}  ${after}`);
      expect(removeCredentials(stored)).toBe(stored);
      expect(findCredentialsAndMarkers(stored).filter(({ certain }) => certain)).toMatchObject([{ removed: true }]);
    }),
    { seed: 13 },
  );
});

test.each([
  ["a plain token", `TOKEN=${TOKEN}`, false],
  ["a private key", KEY, true],
  ["an encoded command", btoa(`reboot; echo ${TOKEN}`), true],
  ["a token over two lines", `${TOKEN.slice(0, 20)}\n${TOKEN.slice(20)}`, true],
])("the marker of %s says whether it could hide more", (_name, text, opaque) => {
  expect(findCredentialsAndMarkers(removeCredentials(text)).map(({ label }) => isOpaque(label))).toEqual([opaque]);
});

test("keys and nested values lose theirs, and a guess stays", () => {
  const guess = "postgres://shop:hunter2hunter2@db.internal/shop";
  const stored = removeCredentials({ [TOKEN]: [{ key: KEY, guess, port: 1 }] });
  expect(JSON.stringify(stored)).not.toMatch(/ghp_|BEGIN/);
  expect(Object.values(stored)).toMatchObject([[{ guess, port: 1 }]]);
});
