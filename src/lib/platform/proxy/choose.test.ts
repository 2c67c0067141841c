import { expect, test } from "vitest";
import { proxyFor } from "./choose";
import { networkVariablesOf } from "./variables";

const HTTPS_PROXY = "http://proxy.test:3128";
const chosen = (url: string, environment: Record<string, string>) => proxyFor(new URL(url), environment);

test("each kind of address has its own variable, and the lower-case one comes first", () => {
  expect(chosen("https://a.test", { HTTPS_PROXY })).toEqual({ origin: HTTPS_PROXY });
  expect(chosen("http://a.test", { HTTPS_PROXY })).toBeNull();
  expect(chosen("http://a.test", { http_proxy: "lower:1", HTTP_PROXY: "upper:1" })).toEqual({
    origin: "http://lower:1",
  });
});

test.each([
  ["", "https://localhost:4400", true],
  ["", "https://[::1]", true],
  ["*", "https://a.test", true],
  ["other.test, CORP.test", "https://desk.corp.test", true],
  [".corp.test", "https://corp.test.", true],
  ["*.corp.test", "https://desk.corp.test", true],
  ["corp.test", "https://notcorp.test", false],
  ["corp.test:443", "https://corp.test", true],
  ["corp.test:443", "https://corp.test:8443", false],
  ["192.0.2.0/24", "https://192.0.2.7", true],
  ["192.0.2.0/24 2001:db8::/32", "https://198.51.100.7", false],
  ["2.7", "https://192.0.2.7", false],
  ["2001:db8::1", "https://[2001:db8::1]", true],
  ["[2001:db8::1]:8443", "https://[2001:db8::1]:8443", true],
  ["/,:,.,a/99", "https://a.test", false],
])("with NO_PROXY=%s, %s is direct: %s", (NO_PROXY, url, isDirect) => {
  expect(chosen(url, { HTTPS_PROXY, NO_PROXY }) === null).toBe(isDirect);
});

test("credentials move from the address to a header", () => {
  expect(chosen("https://a.test", { HTTPS_PROXY: "http://me:p%40ß%@proxy.test:3128/" })).toEqual({
    origin: HTTPS_PROXY,
    authorization: `Basic ${Buffer.from("me:p@ß%").toString("base64")}`,
  });
});

test.each(["socks5://me:hidden@proxy.test", "http://me:hidden/@proxy.test", "http://hidden:12#3@proxy.test"])(
  "%s is refused, and not repeated",
  (given) => {
    expect(() => chosen("https://a.test", { HTTPS_PROXY: given })).toThrow(/^HTTPS_PROXY must look like (?!.*hidden)/);
  },
);

test("only the variables that are set, and that concern the network, are given", () => {
  const wanted = { HTTPS_PROXY, no_proxy: "a.test", NODE_EXTRA_CA_CERTS: "/ca.pem" };
  expect(networkVariablesOf({ ...wanted, HTTP_PROXY: "", HOME: "/home" })).toEqual(wanted);
});
