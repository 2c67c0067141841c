import { expect, test } from "vitest";
import { publicAddressOf } from "./public-address";

// These addresses are only compared. Nothing connects to them.
const resolvingTo = (...addresses: string[]) =>
  publicAddressOf("receiver.test", async () =>
    addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 })),
  );

test("a host is refused if any of its addresses is private, and otherwise reached by IPv4", async () => {
  await expect(resolvingTo("93.184.215.14", "127.0.0.1")).rejects.toThrow("on a private network");
  expect(await resolvingTo("2606:2800:21f::1", "93.184.215.14")).toBe("93.184.215.14");
});
