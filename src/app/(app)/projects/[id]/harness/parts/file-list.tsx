import type { ComponentProps } from "react";
import type { HarnessFile } from "@/lib/harness/report";
import { factsOf } from "./file-facts";
import { FileRow, List } from "./rows";

export function FileList(props: Omit<ComponentProps<typeof List<HarnessFile>>, "children">) {
  return <List {...props}>{(file) => <FileRow key={file.path} file={file} facts={factsOf(file)} />}</List>;
}

export const IN_PLUGINS =
  "This repository publishes these. Its own sessions load them only if the plugin is installed.";
