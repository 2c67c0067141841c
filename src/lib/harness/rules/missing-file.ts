import type { HarnessFile } from "../report";
import { UPDATE } from "./managed";
import { harnessRule } from "./rule";

export const missingFileRule = harnessRule("missing-file", ({ path, managed }: HarnessFile) => [
  managed
    ? { severity: "warning", location: { path }, message: managed.reason, remedy: UPDATE }
    : {
        severity: "info",
        location: { path },
        message: "Agents are told to read this document, but it does not exist.",
        remedy: "Run the bootstrap.",
      },
]);
