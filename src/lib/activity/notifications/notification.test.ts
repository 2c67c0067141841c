import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Person } from "@/lib/identity/projects/roles";
import type { ReviewInfo } from "@/lib/reviews/review";
import { waitsFor } from "@/lib/reviews/standing";
import { isListed, isPublicAddress } from "./address";
import type { Occasion } from "./occasion";
import { quietUntil } from "./quiet-hours";
import { recipientsOf } from "./recipients";
import { wants, withDefaults } from "./settings";
import { FORMATTERS } from "./webhook-formats";
import { mayShowTitle } from "./words";

const seeded = { seed: 3, numRuns: 200 };
const MINUTE = 60_000;

describe("quiet hours", () => {
  const end = (from: string, until: string, timeZone: string, now: string) => {
    const time = quietUntil({ from, until, timeZone }, Date.parse(now));
    return time && new Date(time).toISOString().slice(0, 16);
  };

  test("follow the person's own clock, over midnight and a change of clocks", () => {
    expect(end("22:00", "07:00", "Asia/Kathmandu", "2027-01-02T16:14:59Z")).toBeNull();
    expect(end("22:00", "07:00", "Asia/Kathmandu", "2027-01-02T16:15:00Z")).toBe("2027-01-03T01:15");
    expect(end("22:00", "07:00", "Europe/Berlin", "2027-03-27T22:00:00Z")).toBe("2027-03-28T05:00");
    // 02:30 does not happen that night.
    expect(end("22:00", "02:30", "Europe/Berlin", "2027-03-27T22:00:00Z")).toBe("2027-03-28T01:00");
  });

  test("end at the first minute at which the clock is outside them", () => {
    const time = fc
      .integer({ min: 0, max: 1_439 })
      .map((minute) => new Date(minute * MINUTE).toISOString().slice(11, 16));
    const zone = fc.constantFrom("UTC", "Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe", "Pacific/Chatham");
    const clockChange = fc.constantFrom(
      "2027-03-14",
      "2027-03-28",
      "2027-04-04",
      "2027-10-03",
      "2027-10-31",
      "2027-11-07",
    );
    const offset = fc.integer({ min: -1_440 * MINUTE, max: 720 * MINUTE });
    const property = fc.property(time, time, zone, clockChange, offset, (from, until, timeZone, day, ms) => {
      const clock = new Intl.DateTimeFormat("sv", { timeZone, timeStyle: "short" });
      const isQuiet = (shown: string) =>
        from <= until ? shown >= from && shown < until : shown >= from || shown < until;
      const now = Date.parse(day) + ms;
      let expected = now;
      while (isQuiet(clock.format(expected))) expected = (Math.floor(expected / MINUTE) + 1) * MINUTE;
      expect(quietUntil({ from, until, timeZone }, now)).toBe(expected === now ? null : expected);
    });
    fc.assert(property, seeded);
  });
});

describe("who is told", () => {
  const members: Person[] = [
    { id: "author", role: "owner" },
    { id: "first", role: "reviewer" },
    { id: "second", role: "reviewer" },
    { id: "viewer", role: "viewer" },
  ];
  const reviewWith = ({ voterIds = [], approverIds = [], authorMayApprove = false, ...rest }) =>
    ({
      kind: "plan",
      state: "pending",
      assigneeId: null,
      versions: [
        {
          digest: "current",
          authorIds: ["author"],
          requirement: { approvals: 2, approverIds, authorMayApprove, rules: [] },
          votes: voterIds.map((userId) => ({ userId, decision: "approved" })),
        },
      ],
      ...rest,
    }) as ReviewInfo;
  const told = (occasion: object, review = {}) =>
    recipientsOf({ byId: null, ...occasion } as Occasion, reviewWith(review), members);
  const waiting = { topic: "waiting", digest: "current" };

  test("the assignee comes first, until the review is overdue or they have approved", () => {
    const assigned = { assigneeId: "first" };
    expect(told(waiting)).toEqual(["first", "second"]);
    expect(told(waiting, assigned)).toEqual(["first"]);
    expect(told({ ...waiting, topic: "reminder", minutes: 15 }, assigned)).toEqual(["first"]);
    expect(told({ ...waiting, topic: "reminder", minutes: 60 }, assigned)).toEqual(["first", "second"]);
    expect(told({ ...waiting, topic: "voted", byId: "first" }, { ...assigned, voterIds: ["first"] })).toEqual([
      "second",
    ]);
    expect(told({ topic: "assigned", assigneeId: null, byId: "first" })).toEqual(["second"]);
  });

  test("a change set's proposer hears of its approval, unless it is being applied", () => {
    const decided = { topic: "decided", digest: "current", byId: "first" };
    const approved = { kind: "change_set", state: "approved", ownerId: "author" };
    expect(told(decided, approved)).toEqual(["author"]);
    expect(told(decided, { ...approved, application: { state: "queued" } })).toEqual([]);
    expect(told(decided, { ...approved, kind: "plan" })).toEqual([]);
  });

  test("a claim, a replaced version and one's own words are no news", () => {
    expect(told({ topic: "assigned", assigneeId: "first", byId: "first" }, { assigneeId: "first" })).toEqual([]);
    expect(told({ ...waiting, digest: "earlier" })).toEqual([]);
    expect(told({ topic: "mention", userIds: ["viewer", "first", "gone"], byId: "first" })).toEqual(["viewer"]);
    const question = { topic: "mention", about: "question", userIds: [], byId: "first" };
    expect(recipientsOf(question as unknown as Occasion, reviewWith({ ownerId: "author" }), members)).toEqual([
      "author",
    ]);
  });

  test("only people who can act hear of a version, and somebody does if anybody can", () => {
    const ids = members.map(({ id }) => id);
    const review = fc.record({
      state: fc.constantFrom("pending", "pending", "approved", "withdrawn"),
      assigneeId: fc.constantFrom(null, "gone", ...ids),
      voterIds: fc.subarray(ids),
      approverIds: fc.subarray(ids),
      authorMayApprove: fc.boolean(),
    });
    const property = fc.property(review, (parts) => {
      const able = members.filter((member) => waitsFor(reviewWith(parts), member)).map(({ id }) => id);
      expect(able).toEqual(expect.arrayContaining(told(waiting, parts)));
      expect(told(waiting, parts).length > 0).toBe(able.length > 0);
    });
    fc.assert(property, seeded);
  });

  test("each setting silences its own occasions and no others", () => {
    const occasions = [
      waiting,
      { topic: "mention" },
      { topic: "assigned", assigneeId: "first" },
      ...[15, 60].map((minutes) => ({ topic: "reminder", minutes })),
    ];
    const heard = (settings: object) =>
      occasions.map((occasion) => Number(wants(withDefaults(settings), occasion as Occasion))).join("");
    const changes = [{}, { reviews: false }, { mentions: false }, { remindAfter: 15 }, { remindAfter: null }];
    expect(changes.map(heard)).toEqual(["11101", "01101", "10001", "11111", "11100"]);
  });

  test("a kind that is private until checked shows no title, whatever the reader chose", () => {
    expect(mayShowTitle(reviewWith({}), { showTitles: true })).toBe(true);
    expect(mayShowTitle({ ...reviewWith({}), kind: "issue_draft" }, { showTitles: true })).toBe(false);
  });
});

describe("formats", () => {
  const unit = fc.oneof(
    fc.constantFrom("<!here>", "<", ">", "&amp;", "\r\n", "*", "?=", "|"),
    fc.string({ unit: "grapheme", maxLength: 2 }),
  );
  const text = fc.string({ unit });
  const eventOf = (headline: string, detail: string) => ({
    headline,
    detail,
    type: "",
    timestamp: "",
    url: "https://example.com/",
    data: {},
  });

  test("Slack is given no markup but our own link", () => {
    const property = fc.property(text, text, (headline, detail) => {
      const { body } = FORMATTERS.slack(eventOf(headline, detail));
      expect(body.match(/<[^>]*>|[<>]/g)).toEqual(["<https://example.com/|Open in Countersign>"]);
      expect(body.match(/"type":"mrkdwn"/g)).toHaveLength(1);
    });
    fc.assert(property, seeded);
  });

  test("ntfy's title header is plain ASCII that decodes to the text", () => {
    const property = fc.property(text, (headline) => {
      const [, encoded] = FORMATTERS.ntfy(eventOf(headline, "")).headers.title.match(/^=\?UTF-8\?B\?([\w+/=]*)\?=$/);
      expect(Buffer.from(encoded, "base64").toString()).toBe(headline);
    });
    fc.assert(property, seeded);
  });
});

describe("addresses", () => {
  test("only those on the Internet are public", () => {
    const version4 = [
      "127.0.0.1",
      "0.0.0.0",
      "10.1.2.3",
      "172.31.0.1",
      "192.168.1.1",
      "169.254.1.1",
      "100.64.0.1",
      "224.0.0.1",
    ];
    const version6 = ["::", "::1", "fe80::1", "fd00::1", "ff02::1", "::7f00:1", "64:ff9b::7f00:1", "2002:7f00:1::"];
    expect(
      [...version4, ...version4.map((address) => `::ffff:${address}`), ...version6].filter(isPublicAddress),
    ).toEqual([]);
    expect(["172.32.0.1", "11.0.0.1", "::ffff:11.0.0.1", "2a00::1"].every(isPublicAddress)).toBe(true);
  });

  test("a listed host is matched whole, and with its port if it has one", () => {
    const listed = (url: string) => isListed(new URL(url), ["ntfy.internal", "chat.internal:443"]);
    expect(["http://NTFY.internal:8080/a", "https://chat.internal/a"].every(listed)).toBe(true);
    expect(["http://chat.internal", "https://x.ntfy.internal", "https://ntfy.internal@example.com"].some(listed)).toBe(
      false,
    );
  });
});
