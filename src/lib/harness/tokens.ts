const BYTES_PER_TOKEN = 4;

/** An estimate: each model counts in its own way. */
export const tokensIn = (bytes: number) => Math.ceil(bytes / BYTES_PER_TOKEN);
