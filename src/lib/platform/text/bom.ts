export const withoutBom = (text: string) => text.replace(/^\uFEFF/, "");
/** For a parser that refuses a byte order mark, where every offset must stay as it is. */
export const bomAsSpace = (text: string) => text.replace(/^\uFEFF/, " ");
export const bomOf = (text: string) => (text.startsWith("\uFEFF") ? "\uFEFF" : "");
