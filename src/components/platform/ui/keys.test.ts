import { expect, test } from "vitest";
import { shortcutKeyOf } from "./keys";

test.each([
  ["Russian", "о", "KeyJ", false, "j"],
  ["Greek", "Α", "KeyA", true, "A"],
  ["Arabic", "\u0650", "KeyA", true, "A"],
  ["Persian", "؟", "Slash", true, "?"],
  ["Korean", "Process", "KeyN", false, "n"],
  ["Dvorak", "j", "KeyC", false, "j"],
  ["Bépo", "è", "KeyT", false, "è"],
  ["any", "Enter", "Enter", false, "Enter"],
])("on a %s layout, %s", (_layout, key, code, shiftKey, shortcut) => {
  expect(shortcutKeyOf({ key, code, shiftKey })).toBe(shortcut);
});
