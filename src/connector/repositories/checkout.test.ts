import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { branchOf } from "./branch";
import { findCheckout, requireCheckout } from "./checkout";
import { listWorktrees } from "./worktrees";

let top = "";
const at = (path: string) => join(top, path);
const git = (folder: string, ...args: string[]) => execFileSync("git", ["-C", at(folder), ...args], { stdio: "pipe" });

function init(folder: string, ...options: string[]) {
  git("", "init", "--initial-branch=main", ...options, folder);
  git(folder, "commit", "--allow-empty", "-m", "Start");
}

beforeEach(() => {
  top = realpathSync.native(mkdtempSync(join(tmpdir(), "countersign-git-")));
  const settings = ["[user]", "name=Owner", "email=owner@example.com", "[safe]", "bareRepository=explicit"];
  writeFileSync(at("config"), [...settings, "[maintenance]", "auto=false", ""].join("\n"));
  vi.stubEnv("GIT_CONFIG_GLOBAL", at("config"));
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  init("shop");
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(top, { recursive: true, force: true });
});

test("each kind of repository has its folders and its worktrees", async () => {
  git("", "clone", "--bare", "shop", "bare.git");
  git("", "--git-dir=bare.git", "worktree", "add", at("bare-work"), "-b", "work");
  init("outer");
  git("outer", "-c", "protocol.file.allow=always", "submodule", "add", at("shop"), "inner");
  init("apart", `--separate-git-dir=${at("apart.git")}`);

  for (const [folder, commonDir, rootOfLinked] of [
    ["shop", "shop/.git", "shop"],
    ["outer/inner", "outer/.git/modules/inner", "outer/.git/modules/inner"],
    ["apart", "apart.git", "apart.git"],
  ] as const) {
    git(folder, "worktree", "add", at(`${folder}-work`), "-b", "work");
    const checkout = requireCheckout(at(`${folder}/not/there.txt`));
    expect(checkout).toMatchObject({
      worktree: at(folder),
      root: at(folder),
      commonDir: at(commonDir),
      branch: "main",
    });
    expect(findCheckout(at(`${folder}-work/.git/below-a-file`))).toMatchObject({
      root: at(rootOfLinked),
      commonDir: at(commonDir),
      branch: "work",
    });
    expect(await listWorktrees(checkout)).toEqual([
      { path: at(folder), branch: "main" },
      { path: at(`${folder}-work`), branch: "work" },
    ]);
  }
  const bare = requireCheckout(at("bare-work"));
  expect(bare).toMatchObject({ root: at("bare.git"), commonDir: at("bare.git") });
  expect(await listWorktrees(bare)).toEqual([{ path: at("bare-work"), branch: "work" }]);
  expect((await listWorktrees(requireCheckout(at("outer/inner-work"))))[0]?.path).toBe(at("outer/inner"));
});

test("the branch and the layout follow changes", async () => {
  expect(findCheckout(at("shop/part/file"))).toMatchObject({ worktree: at("shop"), branch: "main" });
  git("shop", "switch", "--orphan", "unborn");
  expect([findCheckout(at("shop"))?.branch, await branchOf(at("shop"))]).toEqual(["unborn", "unborn"]);
  git("shop", "switch", "--detach", "main");
  expect([findCheckout(at("shop"))?.branch, await branchOf(at("shop"))]).toEqual([null, null]);

  mkdirSync(at("shop/part/.git"), { recursive: true });
  expect(findCheckout(at("shop/part/file"))?.worktree).toBe(at("shop"));
  init("shop/part");
  expect(findCheckout(at("shop/part/file"))?.commonDir).toBe(at("shop/part/.git"));
  git("shop/part", "init", `--separate-git-dir=${at("part.git")}`);
  expect(findCheckout(at("shop/part/file"))?.commonDir).toBe(at("part.git"));
  rmSync(at("part.git"), { recursive: true });
  expect(findCheckout(at("shop/part/file"))?.worktree).toBe(at("shop"));
});

test("core.worktree says where the files are", () => {
  mkdirSync(at("shop/files"));
  git("shop", "config", "core.worktree", at("shop/files"));
  expect(findCheckout(at("shop/files/new.txt"))).toMatchObject({ worktree: at("shop/files"), branch: "main" });
  expect(() => requireCheckout(at("shop"))).toThrow(/core\.worktree puts/);
});

test("the variables of a git hook do not lead to its repository", async () => {
  init("other", "--initial-branch=other");
  vi.stubEnv("GIT_DIR", at("other/.git"));
  vi.stubEnv("GIT_WORK_TREE", at("other"));
  const checkout = requireCheckout(at("shop"));
  expect(checkout).toMatchObject({ commonDir: at("shop/.git"), branch: "main" });
  expect(await listWorktrees(checkout)).toEqual([{ path: at("shop"), branch: "main" }]);
});

test("a git that refuses or is missing is an error, and is asked only when it must be", async () => {
  init("known");
  findCheckout(at("known"));
  vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
  expect(() => findCheckout(at("shop"))).toThrow(/safe\.directory/);

  vi.stubEnv("PATH", top);
  expect(() => findCheckout(at("shop"))).toThrow(/git is not installed/);
  expect(findCheckout(at("plain/file"))).toBeNull();
  const known = requireCheckout(at("known"));
  expect(() => known.branch).toThrow(/git is not installed/);
  await expect(branchOf(known.worktree)).rejects.toThrow(/git is not installed/);
});
