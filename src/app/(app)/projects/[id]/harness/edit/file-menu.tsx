import { Ellipsis, PencilLine, SquareTerminal, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/platform/ui/button";
import { Menu, MenuItem } from "@/components/platform/ui/menu";
import { useStudio } from "../studio";
import { type DraftFile, isChanged } from "./draft";
import { PathDialog } from "./path-dialog";

type FileMenuProps = { file: DraftFile; onChange: (file: DraftFile) => void; onDrop: () => void };

export function FileMenu({ file, onChange, onDrop }: FileMenuProps) {
  const { files } = useStudio();
  const [isRenaming, setRenaming] = useState(false);
  const { base, path, text, executable } = file;
  return (
    <>
      <Menu
        label="File actions"
        trigger={(props) => <Button variant="ghost" size="icon" icon={Ellipsis} aria-label="File actions" {...props} />}
      >
        {text !== null && (
          <>
            <MenuItem icon={PencilLine} onSelect={() => setRenaming(true)}>
              Rename
            </MenuItem>
            <MenuItem icon={SquareTerminal} onSelect={() => onChange({ ...file, executable: !executable })}>
              {executable ? "Make it not executable" : "Make it executable"}
            </MenuItem>
          </>
        )}
        {isChanged(file) && (
          <MenuItem icon={Undo2} onSelect={onDrop}>
            Drop from the draft
          </MenuItem>
        )}
        {base && text !== null && (
          <MenuItem icon={Trash2} danger onSelect={() => onChange({ ...file, path: base.path, text: null })}>
            Delete the file
          </MenuItem>
        )}
      </Menu>
      {isRenaming && (
        <PathDialog
          title="Rename the file"
          action="Rename"
          initial={path}
          taken={files.flatMap((each) => (each.digest && each.path !== base?.real ? each.path : []))}
          onSubmit={(to) => onChange({ ...file, path: to })}
          onClose={() => setRenaming(false)}
        />
      )}
    </>
  );
}
