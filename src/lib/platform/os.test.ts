import { expect, test } from "vitest";
import { isWithin, managedSettingsFolder, namedPipeFor } from "./os";

test("on Windows a folder has one pipe, however its letters are cased", () => {
  expect(namedPipeFor("C:\\Data", "win32")).toMatch(/^\\\\\.\\pipe\\countersign-\w{64}$/);
  expect(namedPipeFor("C:\\Data", "win32")).toBe(namedPipeFor("c:\\data", "win32"));
  expect(namedPipeFor("C:\\Data", "win32")).not.toBe(namedPipeFor("C:\\Other", "win32"));
  expect(namedPipeFor("/data", "darwin")).toBeNull();
});

test.each([
  ["linux", "/etc/claude-code"],
  ["darwin", "/Library/Application Support/ClaudeCode"],
  ["win32", "C:\\Program Files\\ClaudeCode"],
] as const)("managed settings on %s are in %s", (platform, folder) => {
  expect(managedSettingsFolder(platform)).toBe(folder);
});

test.each([
  ["linux", "/shop", "/shop", true],
  ["linux", "/shop", "/shop/src", true],
  ["linux", "/", "/shop", true],
  ["linux", "/shop", "/shop-2", false],
  ["linux", "/shop", "/Shop/src", false],
  ["linux", "/shop", "/shop\\src", false],
  ["win32", "C:/Shop", "c:\\shop\\src", true],
  ["win32", "C:\\", "c:\\shop", true],
  ["win32", "C:\\shop", "D:\\shop", false],
] as const)("on %s, %s holds %s: %s", (platform, folder, path, expected) => {
  expect(isWithin(folder, path, platform)).toBe(expected);
});
