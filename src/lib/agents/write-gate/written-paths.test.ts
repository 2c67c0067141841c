import fc from "fast-check";
import { expect, test } from "vitest";
import { namesFolder } from "../sessions/named-folder";
import { writtenPathsOf } from "./written-paths";

function reachesShop(command: string, cwd = "/code") {
  const { paths, sweeps } = writtenPathsOf({ tool_name: "Bash", tool_input: { command } }, cwd, "/code");
  return sweeps("/code/shop") || paths.some((path) => `${path}/`.startsWith("/code/shop/"));
}

test.each([
  "echo a > shop/a.txt",
  "cd shop && make",
  "cd shop; echo a > a.txt",
  "(cd blog && make); touch shop/a",
  "git -C ./shop commit -am x",
  "npm install --prefix=/code/shop",
  "cp blog/a ~/shop/",
  "cp -t shop blog/a",
  "mv shop/a blog/",
  `python3 -c "open('shop/a', 'w')"`,
  "sed -i s/a/b/ */README.md",
  "rm -rf s*",
  "find . -name '*.tmp' -delete",
  "for each in */; do touch $each/a; done",
  'touch "$HOME/shop/a"',
])("%s reaches into the checkout", (command) => expect(reachesShop(command)).toBe(true));

test.each([
  "touch notes.txt",
  "rm *.tmp",
  "cat shop/a > blog/a",
  "cp shop/a blog/",
  "grep -r x shop && make -C blog",
  "cd blog && git add . && rm -rf *",
  "touch shopping/a",
])("%s does not", (command) => expect(reachesShop(command)).toBe(false));

test("from beside the checkout, only a path into it counts", () => {
  expect(
    ["touch ../shop/a", "git add .", "make -C ..", "touch shop/a"].map((line) => reachesShop(line, "/code/blog")),
  ).toEqual([true, false, false, false]);
});

test("any text gives absolute paths, and a write into the checkout is found after any command", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."ab /.*'\"$(){};&|>\n~") }), (text) => {
      const { paths } = writtenPathsOf({ tool_input: { command: text } }, "/code", "/home");
      expect(paths.filter((path) => !path.startsWith("/"))).toEqual([]);
      expect(reachesShop(`touch /code/shop/a\n${text}`)).toBe(true);
    }),
    { seed: 15 },
  );
});

test("a plan names a folder only by a path", () => {
  const names = (text: string) => namesFolder(text, "api", "/code/api");
  expect(
    ["Edit api/a.ts", "In `api`, add", "See ./api.", "cd api && make", "(/code/api)", "api\\a.ts"].map(names),
  ).not.toContain(false);
  expect(
    ["The api is slow", "src/api/a.ts", "my-api/a.ts", "/code/api-v2", "./api.ts", "/x/code/api"].map(names),
  ).not.toContain(true);
});

test("the arguments of a skill or a slash command count as paths", () => {
  for (const call of [{ tool_name: "Skill", tool_input: { args: "shop/a" } }, { command_args: "it's shop/a" }])
    expect(writtenPathsOf(call, "/code", "/home").paths).toContain("/code/shop/a");
});
