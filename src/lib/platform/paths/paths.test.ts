import fc from "fast-check";
import { expect, test } from "vitest";
import { matcherOf } from "./glob";
import { globField } from "./glob-field";
import { namedPaths } from "./named-paths";

const pathsIn = (text: string, worktree?: string) => namedPaths(text, worktree).map(({ path }) => path);

test.each([
  [
    "src/auth",
    ["src/auth", "src/auth/a/b.ts", "SRC/Auth/a.ts", "src/auth/a\nb"],
    ["lib/src/auth/a.ts", "src/author.ts"],
  ],
  ["src/auth/**", ["src/auth/", "src/auth/.hidden"], ["src/a.ts"]],
  ["*.{sql,prisma}", ["a.sql", "db/.old/schema.prisma"], ["a.sqlite"]],
  ["/Makefile", ["Makefile"], ["docs/Makefile"]],
  ["infra/", ["infra/a.tf", "apps/infra/a.tf"], ["infra.md"]],
  ["app/(shop)/[id]", ["app/(shop)/[id]/page.tsx"], ["app/shop/i/page.tsx"]],
  ["**", ["a", ".github/a.yml"], []],
])("the glob %s", (glob, covered, others) => {
  expect([...covered, ...others].filter(matcherOf([globField.parse(glob)]))).toEqual(covered);
});

test("a glob is either refused or usable", () => {
  for (const glob of ["!src", "src\\auth", "a{b", "/"]) expect(globField.safeParse(glob).success).toBe(false);
  const globs = fc.string({ unit: fc.constantFrom(...'ab/*?{},.()[]!+@|^$"-') });
  fc.assert(
    fc.property(globs, (glob) => {
      if (globField.safeParse(glob).success) expect(matcherOf([glob])("a/b")).toBeTypeOf("boolean");
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a glob matches exactly what trying every split would", () => {
  const pathOf = (...units: string[]) =>
    fc.array(fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 4 }), {
      minLength: 1,
      maxLength: 4,
    });
  const fits = (glob: string[], path: string[]): boolean => {
    const [name, ...rest] = glob;
    if (name === "**") return [...path, ""].some((_, skipped) => fits(rest, path.slice(skipped)));
    if (name === undefined || path.length === 0) return name === undefined;
    return (
      new RegExp(`^${name.replaceAll("?", ".").replace(/\*+/g, ".*")}$`).test(path[0]) && fits(rest, path.slice(1))
    );
  };
  fc.assert(
    fc.property(pathOf("a", "b", "?", "*", "*", "**"), pathOf("a", "b"), (glob, path) => {
      expect(matcherOf([`/${glob.join("/")}`])(path.join("/"))).toBe(fits(glob, path));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("finds the paths that a plan names, however they are written", () => {
  const plan = [
    "Edit `src/a.ts:12-30,44`, **src/b.ts**, (src/c.ts) and [d](src/d.ts#L4). Then package.json.",
    "| ./lib/e.py | /repo/lib/f.py | @lib/g.py | lib\\h.py | `src/auth` | docs/ | `src/**/*.css` |",
    "Add app/(shop)/[id]/page.tsx, Dockerfile and `.env`, 修改 文档/说明.md。",
    "On Node.js, call res.json() and/or see https://example.com/a.html, @scope/name, v1.2 or 3/4.",
    "Do not touch src/legacy.ts. Rename src/new.ts (do not change its API), and `src/old.ts` stays unchanged.",
    "## Out of scope",
    "- src/later.ts",
  ].join("\n");
  expect(pathsIn(plan, "/repo")).toEqual([
    ...["src/a.ts", "src/b.ts", "src/c.ts", "src/d.ts", "package.json"],
    ...["lib/e.py", "lib/f.py", "lib/g.py", "lib/h.py", "src/auth", "docs/", "src/**/*.css"],
    ...["app/(shop)/[id]/page.tsx", "Dockerfile", ".env", "文档/说明.md", "src/new.ts"],
  ]);
});

test("a path is found among any other lines", () => {
  const other = fc.string({ unit: "binary" }).filter((text) => !text.includes("#"));
  fc.assert(
    fc.property(other, other, (before, after) =>
      pathsIn(`${before}\nEdit \`src/a.ts\`\n${after}`).includes("src/a.ts"),
    ),
    { seed: 1 },
  );
});
