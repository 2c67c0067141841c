import { Command } from "cmdk";
import type { LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { OverlayProps } from "./overlays";

export type PaletteCommand<Label = string> = {
  /** Unique in its group. */
  id: string;
  label: Label;
  /** A second line. */
  note?: ReactNode;
  detail?: string;
  icon: LucideIcon;
  /** Hides the command until the user types. */
  onlyWhenSearching?: boolean;
} & ({ href: string } | { run: () => void });

export type CommandGroup<Label = string> = { heading: string; commands: PaletteCommand<Label>[] };

export function PaletteGroup({ heading, commands, onClose }: CommandGroup<ReactNode> & OverlayProps) {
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
          className="flex min-h-9 touch:min-h-11 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-hover"
        >
          <command.icon className="text-faint" />
          <span className="min-w-0 py-1.5 *:block *:truncate">
            <bdi>{command.label}</bdi>
            {command.note && <span className="text-muted text-sm">{command.note}</span>}
          </span>
          <span className="ml-auto max-w-[40%] shrink-0 truncate text-faint text-sm">{command.detail}</span>
        </Command.Item>
      ))}
    </Command.Group>
  );
}
