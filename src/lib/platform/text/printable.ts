import { describeInvisible, replaceInvisible } from "../markdown/invisible";

export const withInvisiblesNamed = (text: string) => replaceInvisible(text, (run) => `<${describeInvisible(run)}>`);

/** Other people's text must not be able to move the cursor or hide a part of itself. */
export const printable = (text: string) => withInvisiblesNamed(text).replace(/\r?\n|\r/g, "\n    ");
