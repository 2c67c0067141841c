import { MAIN_PAGES } from "@/components/platform/navigation";
import { Dialog } from "@/components/platform/ui/dialog";
import { Kbd, modifierKey } from "@/components/platform/ui/kbd";
import type { OverlayProps } from "./overlays";

const SHORTCUTS: Record<string, [action: string, ...keys: string[]][]> = {
  Anywhere: [
    ["Search and commands", modifierKey(), "K"],
    ...MAIN_PAGES.map(({ label, key }): [string, string] => [`Go to ${label.toLowerCase()}`, key.toUpperCase()]),
    ["Show this list", "?"],
  ],
  "In a list": [
    ["Next review", "J"],
    ["Previous review", "K"],
    ["Open the review", "Enter"],
  ],
  "On the board": [
    ["New task", "C"],
    ["Search the tasks", "/"],
    ["Next or previous task", "J", "K"],
    ["Move or assign the task", "M"],
  ],
  "In a task": [["Edit", "E"]],
  "In a review": [
    ["Write a message or a note", "M"],
    ["Discuss the selected text", "C"],
    ["Suggest a replacement for it", "S"],
    ["Post what you are typing", modifierKey(), "Enter"],
    ["Next or previous open thread", "J", "K"],
    ["Show the changes, or the whole version", "D"],
    ["Edit", "E"],
    ["Approve", "Shift", "A", "Enter"],
    ["Request changes", "Shift", "R", "Enter"],
    ["Reject", "Shift", "X", "Enter"],
    ["After deciding, open the next review", "N"],
  ],
};

export default function ShortcutHelp({ onClose }: OverlayProps) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
        <section key={place} className="not-last:mb-4">
          <h3 className="font-medium text-faint text-xs">{place}</h3>
          <dl className="divide-y">
            {shortcuts.map(([action, ...keys]) => (
              <div key={action} className="flex items-center justify-between py-1.5">
                <dt>{action}</dt>
                <dd className="flex gap-1">
                  {keys.map((key) => (
                    <Kbd key={key}>{key}</Kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
