export { Body } from "./body";
export { NextStep } from "./next-step";
export { Outline } from "./outline";
