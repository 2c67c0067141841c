import { visit } from "jsonc-parser";
import { bomAsSpace } from "@/lib/platform/text/bom";
import { type Format, schemaFaults } from "../format";
import { type Interview, interviewSchemaOf, versionMessage } from "../interview/record";
import { type Project, projectSchema } from "./project";
import { SEQUENCES } from "./questions";

export const interviewSchema = interviewSchemaOf(SEQUENCES);

/** JSON.parse reads `1.0` as 1, so the version is looked up in the text. Of two equal keys the last counts. */
function spellingOfVersion(text: string): string {
  let [spelling, depth, key] = ["", 0, ""];
  const enter = () => void depth++;
  const leave = () => void depth--;
  visit(bomAsSpace(text), {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(name) {
      key = name;
    },
    onLiteralValue(_value, offset, length) {
      if (depth === 1 && key === "schema_version") spelling = text.slice(offset, offset + length);
    },
  });
  return spelling;
}

const style = { sortedAscii: true };

export const INTERVIEW: Format<Interview> = {
  name: "interview",
  content: "all",
  style,
  check: ({ text, value }) =>
    Object.hasOwn(SEQUENCES, spellingOfVersion(text))
      ? schemaFaults(interviewSchema, value)
      : [{ pointer: "/schema_version", message: versionMessage(Object.keys(SEQUENCES).map(Number)) }],
};

export const PROJECT: Format<Project> = {
  name: "interview-project",
  content: "all",
  style,
  check: ({ value }) => schemaFaults(projectSchema, value),
};
