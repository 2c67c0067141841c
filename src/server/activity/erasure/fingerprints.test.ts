import fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprintsOf, passagesWith } from "./fingerprints";

test("a fingerprint finds its text at any place, and only under the same secret", () => {
  const text = fc.string({ unit: "binary" });
  fc.assert(
    fc.property(text, fc.string({ unit: "binary", minLength: 8 }), text, (before, erased, after) => {
      const fingerprints = fingerprintsOf("one", [erased]);
      expect(passagesWith("one", fingerprints, ["", before + erased + after])).toEqual([erased]);
      expect(passagesWith("one", fingerprints, [erased.slice(1)])).toEqual([]);
      expect(passagesWith("two", fingerprints, [erased])).toEqual([]);
    }),
    { seed: 13 },
  );
});
