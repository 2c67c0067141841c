import { useMutation } from "@tanstack/react-query";
import { Archive, ChevronDown, CircleSlash, CircleX, Download, Ellipsis, OctagonPause } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/data/trpc";
import type { TaskDetail } from "@/components/task/task-detail";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { ErrorNotice } from "@/components/ui/notice";
import { STATUS_LABELS } from "@/lib/task/board";
import { isFinished } from "@/lib/task/task";
import type { Status } from "@/lib/workflow/lifecycle";
import { type Move, MoveDialog, needsDialog, STOPS } from "./move-dialog";
import { useChange } from "./use-change";

const STOP_ICONS = { blocked: OctagonPause, cancelled: CircleSlash, failed: CircleX };

async function download({ id, position }: TaskDetail, syntax: "json" | "yaml") {
  const state = await api.task.export.query({ id, position });
  const text =
    syntax === "yaml" ? (await import("@/lib/state/yaml")).yamlOf(state) : `${JSON.stringify(state, null, 2)}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: `application/${syntax}` }));
  Object.assign(document.createElement("a"), { href, download: `task-${id}.${syntax}` }).click();
  URL.revokeObjectURL(href);
}

export function Actions({ task, mayChange }: { task: TaskDetail; mayChange: boolean }) {
  const { id, revision } = task;
  const [asked, setAsked] = useState<Move>();
  const change = useChange(id);
  const exporting = useMutation({ mutationFn: (syntax: "json" | "yaml") => download(task, syntax) });
  const failed = [change, exporting].find(({ error }) => error);
  const moves = mayChange ? task.legalMoves : [];
  const onward = moves.filter((to) => !(to in STOPS));
  const stops = (["blocked", "cancelled", "failed"] as const).filter((to) => moves.includes(to));
  function begin(to: Status) {
    if (needsDialog(task, to)) setAsked({ to, revision });
    else change.mutate(({ move }) => move.mutate({ id, revision, to }));
  }
  return (
    <>
      {moves.length > 0 && (
        <Menu
          label="Move to"
          trigger={(props) => (
            <Button busy={change.isPending} {...props}>
              Move
              <ChevronDown className="-mr-1 text-faint" />
            </Button>
          )}
        >
          {onward.map((to) => (
            <MenuItem key={to} onSelect={() => begin(to)}>
              {task.resumeTo && "Resume at "}
              {STATUS_LABELS[to]}
            </MenuItem>
          ))}
          {onward.length > 0 && <MenuSeparator />}
          {stops.map((to) => (
            <MenuItem key={to} icon={STOP_ICONS[to]} danger={to !== "blocked"} onSelect={() => begin(to)}>
              {STOPS[to]}…
            </MenuItem>
          ))}
        </Menu>
      )}
      <Menu
        label="More"
        trigger={(props) => <Button variant="ghost" size="icon" icon={Ellipsis} aria-label="More" {...props} />}
      >
        <MenuItem icon={Download} onSelect={() => exporting.mutate("json")}>
          Export as Dev Flow JSON
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => exporting.mutate("yaml")}>
          Export as Dev Flow YAML
        </MenuItem>
        {mayChange && !isFinished(task) && !task.review && (
          <MenuItem icon={Archive} onSelect={() => change.mutate(({ archive }) => archive.mutate({ id, revision }))}>
            Archive
          </MenuItem>
        )}
      </Menu>
      {asked && <MoveDialog task={task} move={asked} onClose={() => setAsked(undefined)} />}
      {failed && (
        <Dialog title="That did not work" onClose={failed.reset}>
          <ErrorNotice error={failed.error} />
        </Dialog>
      )}
    </>
  );
}
