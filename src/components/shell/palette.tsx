import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import { Modal } from "@/components/ui/dialog";
import type { OverlayProps } from "./overlays";
import { useCommands } from "./palette-commands";
import { PaletteGroup } from "./palette-group";

const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export default function Palette({ onClose, typedAhead }: OverlayProps & { typedAhead: string }) {
  const [query, setQuery] = useState(typedAhead);
  const words = folded(query).split(/\s+/).filter(Boolean);
  const groups = useCommands().map(({ heading, commands }) => ({
    heading,
    commands: commands.filter(({ label, detail = "", onlyWhenSearching }) => {
      const text = folded(`${label} ${detail}`);
      return words.length ? words.every((word) => text.includes(word)) : !onlyWhenSearching;
    }),
  }));
  return (
    <Modal
      label="Search and commands"
      onClose={onClose}
      className="mx-auto mt-3 w-[calc(100%-1.5rem)] max-w-xl animate-enter overflow-hidden rounded-xl border sm:mt-[14vh]"
    >
      <Command label="Search and commands" shouldFilter={false} vimBindings={false} loop>
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search className="text-faint" />
          <Command.Input
            value={query}
            onValueChange={setQuery}
            placeholder="Search, or type a command…"
            className="h-12 min-w-0 flex-1 text-lg outline-none"
            onFocus={({ target }) => target.setSelectionRange(query.length, query.length)}
            data-autofocus
          />
        </div>
        <Command.List className="max-h-[min(24rem,60dvh)] scroll-py-8 overflow-y-auto overscroll-contain p-1.5">
          <Command.Empty className="px-4 py-8 text-center text-muted">Nothing matches. Try fewer words.</Command.Empty>
          {groups.map((group) => (
            <PaletteGroup key={group.heading} {...group} onClose={onClose} />
          ))}
        </Command.List>
      </Command>
    </Modal>
  );
}
