// Windows drops a name's trailing dots and spaces, and macOS its invisible characters.
const UNSAFE = /[\p{Cc}\p{Cf}\p{Cs}\\]|^[a-z]:|(?:^|\/)(?:[. ]*|\.git[. ]*|git~1)(?:\/|$)/iu;

/** A plain relative path that stays in the repository and out of `.git`, however the file system treats letter case. */
export const isSafePath = (path: string) => path.length <= 1024 && !UNSAFE.test(path);
