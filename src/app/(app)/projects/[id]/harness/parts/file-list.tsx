import type { ComponentProps } from "react";
import type { HarnessFile } from "@/lib/harness/report";
import { factsOf, isDefault } from "./file-facts";
import { type Fact, Facts, FileRow, List } from "./rows";

const isSame = (a: Fact) => (b: Fact) => a[0] === b[0] && a[1] === b[1];

/** Facts that all files share go in the footer, so that each row shows only what differs. */
export function FileList(props: Omit<ComponentProps<typeof List<HarnessFile>>, "children">) {
  const [first = [], ...others] = props.items.map(factsOf);
  const shared =
    others.length > 0 ? first.filter((fact) => fact[1] && others.every((facts) => facts.some(isSame(fact)))) : [];
  const isUncommon = (fact: Fact) => !isDefault(fact) && !shared.some(isSame(fact));
  const footer = shared.length > 0 && (
    <div className="flex gap-4 rounded-b-xl bg-subtle py-2! text-xs">
      <span className="shrink-0 font-medium">All {props.items.length.toLocaleString("en")}</span>
      <Facts facts={shared} />
    </div>
  );
  return (
    <List {...props} footer={footer}>
      {(file) => <FileRow key={file.path} file={file} facts={factsOf(file).filter(isUncommon)} />}
    </List>
  );
}

export const IN_PLUGINS =
  "This repository publishes these. Its own sessions load them only if the plugin is installed.";
