export const VCM_REPOSITORY = "CodingForMoney/VibeCodingMaster";

export const isSameRepository = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** `owner/name`, from that or from the repository's address. Null if it is neither. */
export function readRepository(written: string): string | null {
  const path = written.trim().replace(/^(?:https?:\/\/[^/]+\/|git@[^:]+:|(?:www\.)?github\.com\/)/i, "");
  const name = /^([a-z\d][\w-]{0,38}\/[\w.-]{1,100}?)(?:\.git)?(?:\/(?:issues.*)?)?$/i.exec(path)?.[1];
  return name && !/\/\.{1,2}$/.test(name) ? name : null;
}
