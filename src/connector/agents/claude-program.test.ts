import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findClaude } from "./claude-program";

function folderWith(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "countersign-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return (path: string) => join(folder, path);
}

const onWindows = { platform: "win32" } as const;

test("on Windows, a shim's own program is started in its place", () => {
  const at = folderWith({
    "npm/claude": "#!/bin/sh",
    "npm/claude.cmd": '@ECHO off\r\nSET dp0=%~dp0\r\n"%dp0%\\node_modules\\code\\claude.exe"   %*\r\n',
    "npm/node_modules/code/claude.exe": "",
    "yarn/claude.cmd": '@"%~dp0\\..\\old\\claude.cmd"   %*\r\n',
    "old/claude.cmd": 'IF EXIST "%dp0%\\node.exe" (\r\n)\r\ntitle %COMSPEC% & "%_prog%"  "%dp0%\\cli.js" %*\r\n',
    "old/cli.js": "",
  });
  expect(findClaude(`"${at("npm")}"`, onWindows)).toEqual({
    command: at("npm/node_modules/code/claude.exe"),
    args: [],
  });
  expect(findClaude(at("yarn"), onWindows)).toEqual({ command: process.execPath, args: [at("old/cli.js")] });
});

test("a shim that leads nowhere is passed over, and so is a copy in the repository", () => {
  const at = folderWith({
    "gone/claude.cmd": '"%dp0%\\claude.js" %*',
    "loop/claude.cmd": '"%dp0%\\claude.cmd" %*',
    "shop/bin/claude.exe": "",
    "real/claude.exe": "",
  });
  const path = ["gone", "loop", "shop/bin", "real"].map(at).join(delimiter);
  expect(findClaude(path, { ...onWindows, outside: at("SHOP") })?.command).toBe(at("real/claude.exe"));
});
