import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decideRepositories,
  evolveRepositories,
  findRepository,
  groupOf,
  hasNewKeys,
  type Repository,
} from "@/lib/identity/projects/repositories";
import type { IdentityKeys } from "@/lib/identity/projects/repository-identity";
import { hostedRemoteOf } from "./remote";
import { branchKeyOf, renamedTo } from "./renames";

const seeded = { seed: 1, numRuns: 300 };

test.each([
  [
    "github.com/acme/shop",
    "https://user:p@ss@GitHub.com/acme/shop.git/?a=b",
    "git@github.com:acme/shop.git",
    "ssh://git@ssh.github.com:443/acme/shop",
  ],
  [
    "dev.azure.com/acme/web/shop",
    "https://acme@dev.azure.com/acme/web/_git/shop",
    "git@ssh.dev.azure.com:v3/acme/web/shop",
  ],
  ["git.example/web/shop", "https://git.example/scm/web/shop.git", "ssh://git@git.example:7999/web/shop.git"],
  [null, "/src/shop", "../shop", "file:///src/shop", "C:\\src\\shop", "C:/src/shop", "./a:b", ""],
])("the remote %s", (remote, ...addresses) => {
  expect(addresses.map((address) => hostedRemoteOf(address))).toEqual(addresses.map(() => remote));
});

test("no password is part of a remote", () => {
  const password = fc.string({ unit: fc.constantFrom(..."Z@:%.-") });
  fc.assert(
    fc.property(password, (text) => hostedRemoteOf(`https://me:${text}@host.example/a/b`) === "host.example/a/b"),
    seeded,
  );
});

test("a branch is followed through its renames since a time", () => {
  const renames = [
    { from: "a", to: "old", at: 1 },
    { from: "b", to: "x", at: 5 },
    { from: "a", to: "b", at: 6 },
    { from: "b", to: "c", at: 7 },
  ];
  const now = (name: string) => renamedTo(renames, branchKeyOf(name), new Date(5_500).toISOString());
  expect(["a", "b", "c", "old"].map(now)).toEqual(["c", "c", null, null]);
});

test("in whatever order clones are seen, whole ones are one repository only with the same root and remote", () => {
  const keys = fc.record({ rootKey: fc.constantFrom("r", "s", null), remoteKey: fc.constantFrom("x", "y", null) });
  fc.assert(
    fc.property(fc.array(keys), (clones) => {
      let known: Repository[] = [];
      for (const [index, clone] of clones.entries()) {
        if (!hasNewKeys(known, clone)) continue;
        const command = { type: "seeRepository" as const, id: `${index}`, ...clone, nameRef: "", remoteRef: null };
        known = decideRepositories(known, command).reduce(evolveRepositories, known);
        expect(hasNewKeys(known, clone)).toBe(false);
      }
      const mainOf = (clone: IdentityKeys) => groupOf(known, findRepository(known, clone)?.id)[0]?.id;
      const whole = clones.filter(({ rootKey, remoteKey }) => rootKey && remoteKey);
      for (const a of whole) {
        for (const b of whole)
          expect(mainOf(a) === mainOf(b)).toBe(a.rootKey === b.rootKey && a.remoteKey === b.remoteKey);
      }
    }),
    seeded,
  );
});
