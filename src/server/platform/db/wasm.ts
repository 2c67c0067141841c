import { setFlagsFromString } from "node:v8";

/**
 * By default V8 optimises much of Postgres's and Prisma's WebAssembly while they start, at a cost of 40 MB and half a
 * second of CPU. This leaves it to the functions that stay hot.
 */
export const optimiseWasmLater = () => setFlagsFromString("--wasm-tiering-budget=300000000");
