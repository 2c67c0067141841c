import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { type Features, featuresOfScript, featuresOfStyles } from "../../support/compatibility";

const filesIn = (folder: string, name: RegExp) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => name.test(file))
    .map((file) => `${folder}/${file}`);
const read = (file: string) => readFileSync(file, "utf8");

const promisesIn = (file: string) =>
  Array.from(read(file).matchAll(/iOS\s(\d+\.\d)\sor\slater/g), ([, number]) => +number);
const PROMISES = [...filesIn("docs", /\.md$/), "README.md", "public/sign-in/old-browser.html"].flatMap(promisesIn);
const OLDEST = Math.min(...PROMISES);

/** Newer features, by why the oldest iOS does without them. e2e/browser/app/old-ios.spec.ts removes the main ones. */
const EXCUSED = {
  styles: {
    "There is a fallback": ["::highlight", ":popover-open", "field-sizing"],
    "It is listed beside [open] in an :is(), which skips what it does not know": [":open"],
    "It only saves time": ["content-visibility", "contain-intrinsic-height", "contain-intrinsic-size"],
    "It is for a mouse, or for a browser without scripts": ["cursor", "resize", "@media scripting"],
    "The part that is used works": ["::marker", "overscroll-behavior", "text-decoration"],
    "It is only a finish": ["accent-color", "box-decoration-break", "scrollbar-color", "scrollbar-width", "text-wrap"],
  },
  own: {
    "There is a fallback": ["[popover]", ".hidePopover()", "CSS.highlights", "Highlight"],
    "Next adds it": ["URL.canParse"],
    "It is a library's method of the same name": [".annotation()"],
    "It is asked for first, since only the Home Screen app has it": [
      "Notification.permission",
      "Notification.requestPermission",
    ],
    "It is an ordinary box where it is unknown": ["<search>"],
  },
  libraries: {
    "It is asked for first": [
      "Error.captureStackTrace",
      "Uint8Array.fromHex",
      "document.fullscreenElement",
      "navigator.connection",
      "navigator.scheduling",
      "window.navigation",
    ],
    "It is behind an option that is off": [
      "WebTransport",
      "Temporal.PlainDate",
      "Temporal.PlainDateTime",
      "Temporal.PlainTime",
      "Temporal.ZonedDateTime",
    ],
  },
};

const newerIn = (...all: Features[]) =>
  [
    ...new Set(all.flatMap((features) => [...features].flatMap(([name, since]) => (since > OLDEST ? name : [])))),
  ].sort();

/** Excusing a CSS property excuses its values. */
function unexcused(features: Features[], ...reasons: Record<string, string[]>[]) {
  const excused = reasons.flatMap(Object.values).flat();
  return newerIn(...features).filter((name) => !excused.includes(name.split(": ")[0]));
}

test("the manual and the page for old browsers promise the same iOS, and it is the oldest that would do", () => {
  expect(PROMISES.length).toBeGreaterThan(1);
  expect(new Set(PROMISES).size).toBe(1);
  expect(featuresOfScript("/(?<!a)b/").get("lookbehind")).toBe(OLDEST);
  expect(featuresOfScript("CSS.registerProperty").get("CSS.registerProperty")).toBe(OLDEST);
});

test("newer features are noticed", () => {
  const code = `Object.groupBy(a, b); a.checkVisibility(); a.values().map(b); a.toSorted(); jsx("dialog", { closedby })`;
  expect(newerIn(featuresOfScript(code, { isOwn: true }))).toEqual([
    ".checkVisibility()",
    "Iterator.map",
    "Object.groupBy",
    "[closedby]",
  ]);
  expect(() => featuresOfScript("/[a--b]/v")).toThrow(/flag/);
  const css = "a:open{anchor-name:--a;color:light-dark(red,red);display:flex}@starting-style{a{top:0}}";
  expect(newerIn(featuresOfStyles(css))).toEqual([":open", "@starting-style", "anchor-name", "light-dark()"]);
});

test("the built styles need nothing newer", () => {
  const features = filesIn("out", /\.css$/)
    .map(read)
    .map(featuresOfStyles);
  expect(newerIn(...features)).toContain("::highlight");
  expect(unexcused(features, EXCUSED.styles)).toEqual([]);
});

test("the source that browsers run needs nothing newer", async () => {
  const { outputFiles } = await build({
    entryPoints: [
      ...filesIn("src/app", /(page|layout|error|not-found)\.tsx$/),
      ...filesIn("src/components", /worker\.ts$/),
    ],
    bundle: true,
    splitting: true,
    packages: "external",
    external: ["*.css"],
    format: "esm",
    outdir: "unwritten",
    write: false,
  });
  const features = outputFiles.map(({ text }) => featuresOfScript(text, { isOwn: true }));
  expect(newerIn(...features)).toContain("[popover]");
  expect(unexcused(features, EXCUSED.own)).toEqual([]);
});

test("the built scripts, with their libraries, need nothing newer", () => {
  // Only a browser without modules loads Next's own polyfills.
  const [, unloaded] = read("out/sign-in.html").match(/<script src="([^"]+)" noModule/);
  const scripts = filesIn("out", /\.js$/).filter((file) => !file.endsWith(unloaded));
  const features = scripts.map((file) => featuresOfScript(read(file)));
  expect(unexcused(features, EXCUSED.own, EXCUSED.libraries)).toEqual([]);
});
