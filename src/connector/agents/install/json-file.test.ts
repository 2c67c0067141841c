import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { setIn } from "@/lib/agents/settings/json-edit";
import { editJsonFile } from "./json-file";
import { isLink, ReadOnlyFile } from "./user-file";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "countersign-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (path: string) => join(folder, path);
  mkdirSync(at("dotfiles"));
  return {
    at,
    add: (path: string) => editJsonFile(at("state"), at(path), (text) => setIn(text, ["ours"], 1)),
    undo: (path: string) => editJsonFile(at("state"), at(path), (text, { remove }) => remove(text, ["ours"])),
  };
}

test("a read-only file is refused with nothing changed, but only if it would change", () => {
  const { at, add, undo } = scratch();
  writeFileSync(at("settings.json"), "{}");
  chmodSync(at("settings.json"), 0o444);
  expect(() => add("settings.json")).toThrow(ReadOnlyFile);
  undo("settings.json");
  expect(readFileSync(at("settings.json"), "utf8")).toBe("{}");
  expect(existsSync(at("state"))).toBe(false);
});

test("links to a file that is not there yet, and to a folder, stay links", () => {
  const { at, add, undo } = scratch();
  symlinkSync(at("dotfiles/settings.json"), at("settings.json"), "file");
  symlinkSync(at("dotfiles"), at("linked"), "dir");
  for (const path of ["settings.json", "linked/settings.json"]) {
    add(path);
    expect(JSON.parse(readFileSync(at("dotfiles/settings.json"), "utf8"))).toEqual({ ours: 1 });
    undo(path);
    expect(existsSync(at("dotfiles/settings.json"))).toBe(false);
  }
  expect([at("settings.json"), at("linked")].map(isLink)).toEqual([true, true]);
});
