import fc from "fast-check";
import { expect, test } from "vitest";
import { INTERVIEW } from "../devctl/format";
import { blankProject } from "../devctl/project";
import { DEVCTL } from "../devctl/questions";
import { assessProject, modelFault } from "../devctl/readiness";
import { readStateText } from "../text";
import { answered, progressOf } from "./engine";
import { readTimestamp, timestampOf } from "./timestamp";

const at = "2026-10-10T10:00:00.123Z";
const models = { small: { provider: "codex", model: "worker" }, large: { provider: "claude", model: "reviewer" } };
const ANSWERS = {
  repository: "example/shop",
  providers: ["codex", "claude"],
  models,
  guidance: {},
  execution: "docker",
  image: "example/agent:1",
  resources: { max_parallel: 2, memory_budget_mb: 4096, cpu_budget: 2.5 },
  test_resources: [],
  checks: { test: ["npm", "test"] },
  release_target: "none",
};

const after = (answers: [string, unknown][], version = 2) =>
  answers.reduce((state, [id, value]) => answered(DEVCTL, state, { id, value, at }), {
    interview: { schema_version: version, answers: {} },
    config: blankProject("shop", "README.md"),
  });
const nextOf = ({ interview, config }) => progressOf(DEVCTL, interview, config).next;
const ALL = Object.entries(ANSWERS);

test("answering what is asked completes the interview, from any earlier answers", () => {
  const property = fc.property(fc.shuffledSubarray(ALL), (earlier) => {
    const given = [...earlier];
    for (let id = nextOf(after(given)); id; id = nextOf(after(given))) {
      expect(given.push([id, ANSWERS[id]])).toBeLessThan(25);
    }
    expect(after(given).config).toEqual(after(ALL).config);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect(assessProject(after(ALL).config).blockers).toEqual([]);
});

test("an answer that the configuration no longer bears out is asked again, and kept", () => {
  const { interview, config } = after(ALL);
  const progress = progressOf(DEVCTL, interview, { ...config, release_target: "github-release" });
  expect(progress).toMatchObject({ complete: false, next: "release_target" });
  expect(progress.steps.at(-1)).toMatchObject({ state: "stale", value: "none" });
  const broken = { ...interview, answers: { repository: { ...interview.answers.repository, value: "secret value" } } };
  expect(() => progressOf(DEVCTL, broken, config)).toThrow(
    /^[^"]*\/answers\/repository\/value: Use the form owner\/name\.$/,
  );
});

test("answers invalidate those that depend on them", () => {
  expect(nextOf(after([...ALL, ["execution", "docker"]]))).toBe("image");
  expect(nextOf(after([...ALL, ["execution", "native"]]))).toBe("allow_native");
  expect(nextOf(after([...ALL, ["execution", "sbx"]]))).toBeNull();
  expect(nextOf(after([...ALL, ["providers", ["claude", "codex", "agy"]]]))).toBeNull();
  expect(after([...ALL, ["providers", ["claude"]]])).toMatchObject({ invalidated: ["models"], config: { models: {} } });
  expect(() => after([...ALL, ["worker_model", "other"]])).toThrow("models question");
  expect(() => after([...ALL, ["allow_native", true]])).toThrow("only while execution is native");
  expect(nextOf(after([["repository", "пример/магазин"]], 1))).toBe("worker_runner");
});

test("models are ready only on fresh provider checks", () => {
  const { config } = after(ALL);
  const report = (id: string) => ({ checked_at: timestampOf(at), authenticated: true, models: [{ id }] });
  const reports = { codex: report("worker"), claude: report("reviewer") };
  const now = Date.parse(at);
  expect(modelFault(config, reports, now)).toBeNull();
  expect(modelFault(config, reports, now + 25 * 3_600_000)).toMatch("last 24 hours");
  expect(modelFault(config, { ...reports, claude: report("other") }, now)).toMatch("large model is not in");
  expect(modelFault(config, { ...reports, codex: { ...reports.codex, authenticated: null } }, now)).toMatch(
    "not signed in",
  );
});

test.each(["true", "1.0", "2.0", '"1"', "1e0", "3", "null", "[1]"])("the version cannot be %s", (version) => {
  const text = `{"notes": {"schema_version": 1}, "schema_version": ${version}, "answers": {}}`;
  expect(INTERVIEW.check(readStateText(text))).toMatchObject([{ pointer: "/schema_version" }]);
});

test("timestamps are read as Python reads them", () => {
  const dates = fc.date({ min: new Date("0001-01-01"), max: new Date("9999-12-31"), noInvalidDate: true });
  const property = fc.property(dates, fc.string(), (date, junk) => {
    const ms = Math.floor(date.getTime() / 1000) * 1000;
    expect(readTimestamp(timestampOf(date.toISOString()))).toEqual({ ms, hasZone: true });
    expect(readTimestamp(` ${junk}`)).toBeNull();
  });
  fc.assert(property, { seed: 1 });
  expect(readTimestamp("2026-W41-6 1800+08")?.ms).toBe(Date.parse("2026-10-10T10:00:00Z"));
  expect(["2025-W53-1", "2026-02-29", "2026-10-10T24:00", "2026-10"].map(readTimestamp)).toEqual(Array(4).fill(null));
});
