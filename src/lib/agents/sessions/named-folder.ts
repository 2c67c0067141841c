import { escapeRegExp } from "es-toolkit";

const patternOf = (path: string) => path.split(/[/\\]/).map(escapeRegExp).join(String.raw`[/\\]`);

/** Whether a text names a folder as a path: `shop/src`, `./shop`, "`shop`" or its full path. A bare word is not one. */
export function namesFolder(text: string, relativePath: string, fullPath: string): boolean {
  const [near, full] = [patternOf(relativePath), patternOf(fullPath)];
  const [start, end] = [String.raw`(?<![\p{L}\p{N}_./\\-])`, String.raw`(?![\p{L}\p{N}_-]|\.[\p{L}\p{N}])`];
  return new RegExp(String.raw`${start}(${near}[/\\]|(\./${near}|cd ${near}|${full})${end})|\x60${near}\x60`, "u").test(
    text,
  );
}
