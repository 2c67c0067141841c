import { digestOf } from "@/lib/platform/digest";
import { normalize } from "@/lib/platform/markdown/source";
import { Refusal } from "@/lib/platform/refusal";
import { findBlocks } from "../blocks";
import type { Harness } from "../harness";
import { INSTALLERS, type Installer } from "../installers";
import { managedPartOf } from "../managed";
import { managedFiles } from "../ownership";
import { placeOf, SHARED_FILES } from "../paths";
import { actionOf, mainSideOf, sidesOf } from "./actions";
import type { FileChange, Side } from "./change-set";

/** A change to what an installer owns. */
interface ManagedEdit {
  change: FileChange;
  path: string;
  /** Null if there is no installer to report an issue to. */
  installer: Installer | null;
  message: string;
}

function blocksOf(side: Side | null) {
  const text = normalize(side?.text ?? "");
  const { blocks, faults } = findBlocks(side?.path ?? "", text);
  return { faults, blocks: blocks.map(({ installer, start, end }) => ({ installer, text: text.slice(start, end) })) };
}

function claimOn(harness: Harness, { path, real }: Side) {
  const { fixed, byPath } = harness;
  const entry = fixed?.manifest?.entries.get(path) ?? fixed?.manifest?.entries.get(real);
  const file = byPath.get(real);
  return (fixed && entry ? { ...entry, installer: fixed.installer } : file && managedFiles(harness).get(file)) ?? null;
}

function faultOf(harness: Harness, change: FileChange): [Installer | null, string] | null {
  const { before, after } = change;
  for (const side of sidesOf(change)) {
    const paths = [side.path, side.real];
    if (paths.some((path) => placeOf(path)?.kind === "manifest" || SHARED_FILES.includes(path)))
      return [null, "is changed in a change set only by the fixed harness's installer."];
    const claim = claimOn(harness, side);
    if (!claim) continue;
    const { installer, ownership } = claim;
    const { label } = INSTALLERS[installer];
    if (ownership === "whole-file") return [installer, `belongs to ${label} as a whole.`];
    const partOf = (each: Side | null) =>
      each?.path === side.path ? managedPartOf(installer, ownership, side.path, each.text) : null;
    if (ownership === "json-merge" && partOf(before) !== partOf(after))
      return [installer, `holds ${label}'s own hooks, which must stay as they are.`];
  }
  const [old, proposed] = [blocksOf(before), blocksOf(after)];
  const installer = (old.blocks[0] ?? proposed.blocks[0] ?? proposed.faults[0])?.installer;
  if (!installer) return null;
  if (old.faults[0])
    return [
      null,
      `has a malformed managed block at line ${old.faults[0].line}. Fix its markers in the checkout first.`,
    ];
  const isIntact = digestOf(old.blocks) === digestOf(proposed.blocks) && proposed.faults.length === 0;
  if (isIntact && actionOf(change) !== "rename") return null;
  if (old.blocks.length === 0) return [null, "would gain a managed block's marker, which only an installer may write."];
  return [installer, `has a block that ${INSTALLERS[installer].label} manages. Keep it and its markers as they are.`];
}

/** `harness` holds at least the manifest and the files that are changed. */
export const managedEditsOf = (harness: Harness, changes: FileChange[]): ManagedEdit[] =>
  changes.flatMap((change) => {
    const fault = faultOf(harness, change);
    const { path } = mainSideOf(change);
    return fault ? { change, path, installer: fault[0], message: `${path} ${fault[1]}` } : [];
  });

export const refuseManagedEdit = ({ message, installer }: ManagedEdit) =>
  new Refusal(
    "invalid",
    installer
      ? `${message} If the installer's text is wrong, draft an issue for it: the draft_issue tool, or \`countersign issue draft\`.`
      : message,
  );

/** A digest of one file that an installer's run wrote, ignoring line endings. */
export const voucherOf = ({ before, after }: FileChange) =>
  digestOf(after ? [after.path, normalize(after.text), after.executable] : [before?.path]);
