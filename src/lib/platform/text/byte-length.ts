/** In UTF-8. */
export const byteLength = (text = "") => new TextEncoder().encode(text).length;
