import { Command } from "cmdk";
import type { LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import type { OverlayProps } from "./overlays";

export type PaletteCommand = {
  /** Unique in its group. */
  id: string;
  label: string;
  detail?: string;
  icon: LucideIcon;
  /** Keeps the untouched palette short. */
  onlyWhenSearching?: boolean;
} & ({ href: string } | { run: () => void });

export type CommandGroup = { heading: string; commands: PaletteCommand[] };

export function PaletteGroup({ heading, commands, onClose }: CommandGroup & OverlayProps) {
  const router = useRouter();
  if (commands.length === 0) return null;
  return (
    <Command.Group heading={<span className="block px-2.5 pt-2 pb-1 font-medium text-faint text-xs">{heading}</span>}>
      {commands.map((command) => (
        <Command.Item
          key={command.id}
          value={`${heading} ${command.id}`}
          onSelect={() => {
            if ("href" in command) router.push(command.href);
            else command.run();
            onClose();
          }}
          className="flex h-9 touch:h-11 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-hover"
        >
          <command.icon className="text-faint" />
          <span className="truncate">{command.label}</span>
          <span className="ml-auto max-w-[40%] shrink-0 truncate text-faint text-sm">{command.detail}</span>
        </Command.Item>
      ))}
    </Command.Group>
  );
}
