import fc from "fast-check";
import { expect, test } from "vitest";
import { patchPages } from "./rows";

const change = fc.record({ id: fc.constantFrom(..."abcdefghij"), listed: fc.boolean() });

test("a patched list is what the server would now send for the pages that are loaded", () => {
  const property = fc.property(
    fc.array(change),
    fc.array(change),
    fc.boolean(),
    fc.integer({ min: 1, max: 3 }),
    (earlier, later, ascending, loaded) => {
      const history = [...earlier, ...later].map((row, index) => ({ ...row, position: index + 1 }));
      const listAfter = (count) =>
        [...new Map(history.slice(0, count).map((row) => [row.id, row])).values()]
          .filter(({ listed }) => listed)
          .sort((a, b) => (a.id < b.id === ascending ? -1 : 1));

      const first = listAfter(earlier.length);
      const pages = [];
      while (pages.length < loaded && pages.at(-1)?.nextCursor !== null) {
        const items = first.splice(0, 2);
        pages.push({ items, nextCursor: first.length > 0 ? items.at(-1).id : null });
      }
      const rules = { belongs: ({ listed }) => listed, keyOf: ({ id }) => id, ascending };
      const patched = history
        .slice(earlier.length)
        .reduce((list, row) => patchPages(patchPages(list, [row], rules), [row], rules), { pages, pageParams: [] });

      const end = pages.at(-1).nextCursor;
      const expected = listAfter(history.length).filter(
        ({ id }) => end === null || (ascending ? id <= end : id >= end),
      );
      expect(patched.pages.flatMap(({ items }) => items)).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
