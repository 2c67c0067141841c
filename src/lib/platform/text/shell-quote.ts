/** Makes a POSIX shell read the text as one word, exactly as it is. */
export const shellQuote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
