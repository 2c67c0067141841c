import fc from "fast-check";
import { expect, test } from "vitest";
import { localPath } from "./local-path";

const ORIGIN = "https://countersign.test";

test("keeps a page of this server whole", () => {
  expect(localPath("/connect?code=AB-CD&name=a%20b#top", ORIGIN)).toBe("/connect?code=AB-CD&name=a%20b#top");
});

test.each([null, "", "//other.test", "/\\other.test", "/.//other.test", "https://other.test/", "javascript:void 0"])(
  "falls back to the inbox for %j",
  (next) => expect(localPath(next, ORIGIN)).toBe("/"),
);

test("never leads off this server", () => {
  const piece = fc.constantFrom("/", "\\", ".", "..", "\t", "@", ":", "%2f", "other.test", "https:", "blob:", ORIGIN);
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(new URL(localPath(pieces.join(""), ORIGIN), ORIGIN).origin).toBe(ORIGIN);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
