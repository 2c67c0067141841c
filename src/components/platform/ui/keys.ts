/** What browsers give as `keyCode` for a key that an input method has taken. */
const TAKEN_BY_INPUT_METHOD = 229;

/** Whether the key belongs to an input method. Safari ends the composition before the Enter that confirms it. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD;

/** The key as a shortcut names it. On a layout that has no Latin letters, that is the key's place on a US keyboard. */
export function shortcutKeyOf({ key, code, shiftKey }: Pick<KeyboardEvent, "key" | "code" | "shiftKey">) {
  if (key !== "Process" && /[\p{ASCII}\p{sc=Latn}]/u.test(key)) return key;
  if (code === "Slash") return shiftKey ? "?" : "/";
  const letter = /^Key(.)$/.exec(code)?.[1];
  return (shiftKey ? letter : letter?.toLowerCase()) ?? key;
}
