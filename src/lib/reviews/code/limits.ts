/** Of a file that a plan names. */
export const MAX_FILE_BYTES = 512 * 1024;
export const MAX_FILE_LINES = 30_000;
