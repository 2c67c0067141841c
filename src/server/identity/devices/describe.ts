/** A name such as "Safari on iOS". It comes from the user agent, so it can be forged. */
export async function describeDevice(userAgent: string | null | undefined) {
  const { default: Bowser } = await import("bowser");
  const { browser, os, platform } = Bowser.parse(userAgent?.slice(0, 300) || "-");
  const name = [browser.name?.slice(0, 40), os.name].filter(Boolean).join(" on ");
  return { name: name || "Unknown device", isMobile: platform.type === "mobile" || platform.type === "tablet" };
}
