import fc from "fast-check";
import { expect, test } from "vitest";
import { pairingCode, readPairingCode } from "./pairing";

test("a code is read back however it is typed", () => {
  const property = fc.property(fc.string(), fc.constantFrom("", " ", "–"), (token, separator) => {
    const code = pairingCode(token);
    const typed = ` ${code.replaceAll("-", separator).replaceAll("0", "O").replaceAll("1", "l").toLowerCase()}\n`;
    expect(readPairingCode(typed)).toBe(code);
    expect(readPairingCode(code.slice(1))).toBeNull();
  });
  fc.assert(property, { seed: 1 });
});
