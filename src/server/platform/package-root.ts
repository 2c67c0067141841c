import { fileURLToPath } from "node:url";

/** A path inside the installed package. Every bundled file lies directly in its `dist` folder. */
export const packagePath = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
