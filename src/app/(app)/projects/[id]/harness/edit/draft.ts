import { useJsonDraft } from "@/components/platform/data/use-draft";
import type { FileChange } from "@/lib/harness/change-sets/change-set";
import type { Edit, Found } from "@/lib/harness/change-sets/proposal";
import { withoutBom } from "@/lib/platform/text/bom";

export interface DraftFile {
  /** The file as it was when the editing began. */
  base: FileChange["before"];
  path: string;
  /** The text with LF line endings and no byte order mark; the server restores both. Null deletes the file. */
  text: string | null;
  executable: boolean;
}

export interface Draft {
  title: string;
  summary: string;
  riskNotes: string;
  files: DraftFile[];
  /** The digest of the change set version that this draft revises. */
  digest?: string;
}

export const NO_DRAFT: Draft = { title: "", summary: "", riskNotes: "", files: [] };

/** One for each worktree, and one for each change set that is being revised. */
export const useStoredDraft = (worktreeOrReviewId: string) => useJsonDraft<Draft>(`changes:${worktreeOrReviewId}`);

export const editable = (text: string) => withoutBom(text).replaceAll("\r\n", "\n");

export const isChanged = ({ base, path, text, executable }: DraftFile) =>
  base ? path !== base.path || text !== editable(base.text) || executable !== base.executable : Boolean(text);

/** A file's key in the editor, which a rename does not change. */
export const keyOf = ({ base, path }: DraftFile) => base?.real ?? path;

export const fileOf = ({ before, after }: FileChange): DraftFile => ({
  base: before,
  path: (after ?? before)?.path ?? "",
  text: after && editable(after.text),
  executable: (after ?? before)?.executable ?? false,
});

export function proposalOf(files: DraftFile[]): { files: Edit[]; bases: Found[] } {
  return {
    files: files.map(({ base, path, text, executable }) =>
      text === null
        ? { path: base?.path ?? path, content: null }
        : { path, from: base?.path, content: text, executable },
    ),
    bases: files.map(({ base, path }) =>
      base
        ? { path: base.path, real: base.real, file: { text: base.text, executable: base.executable } }
        : { path, real: path, file: null },
    ),
  };
}
