import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import { Modal } from "@/components/platform/ui/dialog";
import { fold } from "@/lib/platform/text/fold";
import type { OverlayProps } from "./overlays";
import { useCommands } from "./palette-commands";
import { PaletteGroup } from "./palette-group";
import { usePaletteResults } from "./palette-results";

export default function Palette({ onClose, typedAhead }: OverlayProps & { typedAhead: string }) {
  const [query, setQuery] = useState(typedAhead);
  const words = fold(query).split(/\s+/).filter(Boolean);
  const local = useCommands().map(({ heading, commands }) => ({
    heading,
    commands: commands.filter(({ label, detail = "", onlyWhenSearching }) => {
      const text = fold(`${label} ${detail}`);
      return words.length ? words.every((word) => text.includes(word)) : !onlyWhenSearching;
    }),
  }));
  const groups = [...local, ...usePaletteResults(query, local)];
  // Results arrive after the keystroke, so keep the first item selected until the user moves the selection.
  const values = groups.flatMap(({ heading, commands }) => commands.map(({ id }) => `${heading} ${id}`));
  const [chosen, setChosen] = useState({ among: "", value: "" });
  const among = values.join();
  return (
    <Modal
      label="Search and commands"
      onClose={onClose}
      className="mx-auto mt-3 w-[calc(100%-1.5rem)] max-w-xl animate-enter overflow-hidden rounded-xl border sm:mt-[14vh]"
    >
      <Command
        label="Search and commands"
        shouldFilter={false}
        vimBindings={false}
        loop
        value={chosen.among === among ? chosen.value : values[0]}
        onValueChange={(value) => setChosen({ among, value })}
      >
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search className="text-faint" />
          <Command.Input
            dir="auto"
            value={query}
            onValueChange={setQuery}
            placeholder="Search, or type a command…"
            className="h-12 min-w-0 flex-1 text-lg outline-none"
            onFocus={({ target }) => target.setSelectionRange(query.length, query.length)}
            data-autofocus
          />
        </div>
        <Command.List className="max-h-[min(24rem,60dvh)] scroll-py-8 overflow-y-auto overscroll-contain p-1.5">
          {groups.map((group) => (
            <PaletteGroup key={group.heading} {...group} onClose={onClose} />
          ))}
        </Command.List>
      </Command>
    </Modal>
  );
}
