import { describeInvisible, replaceInvisible } from "./markdown/invisible";

/** Other people's text must not be able to move the cursor or hide a part of itself. */
export const printable = (text: string) =>
  replaceInvisible(text, (run) => `<${describeInvisible(run)}>`).replace(/\r?\n|\r/g, "\n    ");
