const STOCK_WORDS = new Set(
  `a abc access admin an anthropic api app auth aws bar base64 baz bearer bot change changeme changeit client credential
  credentials database db default demo dev development dummy empty encoded env example fake false foo from generated
  github goes guest here hidden id in insert invalid is it jwt key local long masked me mock my mypassword mysecret mysql
  name new nil no none not null oauth old omitted openai optional or own pass passphrase passwd password paste personal
  placeholder please postgres private prod production put pw pwd random real redacted removed replace required root
  sample secret secure set sk slack some string strong super tbd test testing testpass testpassword the this to todo token true undefined
  unset user username valid value very with wrong x xx xxx yes your yourpassword`.split(/\s+/),
);

const MASKED = /\*{3}|[x•.#_]{5}|\.{3}|…|0{8}|example|redacted|\[credential-\d|placeholder|your[-_]/i;
const REFERENCE =
  /^(?:\$[{(]|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\$env:|%\w+%$|%[s(]|[#$]?\{|<[^>]*>?$|\[[^\]]*\]?$)|\$\{|\{\{/;

const wordsOf = (value: string) =>
  value
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[-_. ]+/);

/** A key whose middle is masked or filled with a placeholder. */
export const isMasked = (value: string) => MASKED.test(value);

/** Not a secret, although it stands in one's place: a mask, a variable or stock words. */
export const isPlaceholder = (value: string) =>
  isMasked(value) ||
  REFERENCE.test(value) ||
  /^[\p{P}\p{S}]*$/u.test(value) ||
  wordsOf(value).every((word) => word === "" || STOCK_WORDS.has(word) || /^1?2?3?4?5?6?$/.test(word));

/** Keys made up for tests count upwards or repeat themselves. Real ones are drawn at random. */
export function looksMadeUp(value: string): boolean {
  let steps = 0;
  for (let at = 1; at < value.length; at++) {
    const step = value.charCodeAt(at) - value.charCodeAt(at - 1);
    if (step === 0 || step === 1) steps++;
  }
  return steps > value.length / 2 || new Set(value).size < 8;
}

/** Unlike a word, has about as many capitals as small letters, and few vowels. */
export function isJumbled(value: string): boolean {
  const [capitals = 0, small = 0, vowels = 0] = [/[A-Z]/g, /[a-z]/g, /[aeiou]/gi].map(
    (kind) => value.match(kind)?.length,
  );
  return Math.min(capitals, small) > value.length / 6 && vowels < (capitals + small) * 0.3;
}

/** Mixes letters with digits, or changes case more often than words do. */
export const looksGenerated = (value: string) =>
  (/\d/.test(value) && /\p{L}/u.test(value)) ||
  (value.match(/[a-z][A-Z]/g)?.length ?? 0) > value.length / 6 ||
  (value.length >= 20 && isJumbled(value));
