import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Choices } from "@/components/platform/ui/choices";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { useStudio } from "../studio";

const PARTS = {
  core: { label: "The core", description: "One block in CLAUDE.md, the Harness Engineer and the bootstrap skill." },
  roles: {
    label: "The core and the roles",
    description: "Also six roles, with skills for hand-off, gate review, long validation and final acceptance.",
  },
};

function UpdateDialog({ title, onClose }: { title: string; onClose: () => void }) {
  const router = useRouter();
  const { worktree, summary, files } = useStudio();
  const isVcm = summary.fixed?.installer === "vcm";
  const hasRoles = files.some(({ managed, name }) => managed && name === "coder");
  const [part, setPart] = useState<keyof typeof PARTS>(hasRoles ? "roles" : "core");
  const updating = useMutation(
    trpc.fixedHarness.update.mutationOptions({
      onSuccess: (result) => result.outcome === "proposed" && router.push(`/reviews/${result.reviewId}`),
    }),
  );
  const { data } = updating;
  const overwrite = data?.outcome === "would_overwrite" ? data.paths : [];
  function choose(chosen: typeof part) {
    setPart(chosen);
    updating.reset();
  }
  const source = isVcm ? "Your own VCM installer runs on a scratch copy." : "This is Countersign’s built-in harness.";
  return (
    <Dialog title={title} description={`${source} You review the diff before anything is written.`} onClose={onClose}>
      <div className="flex flex-col gap-3">
        {!isVcm && <Choices label="What to install" options={PARTS} value={part} onChange={choose} />}
        {data?.outcome === "current" && <Notice tone="success">Nothing would change: it is up to date.</Notice>}
        {overwrite.length > 0 && (
          <Notice tone="warning" title="This would replace text that was edited by hand">
            <ul className="my-1 font-mono text-xs">
              {overwrite.map((path) => (
                <li key={path}>{path}</li>
              ))}
            </ul>
            To keep an edit, move it out of the managed text first.
          </Notice>
        )}
        <ErrorNotice error={updating.error} />
      </div>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant={overwrite.length > 0 ? "danger" : "primary"}
          busy={updating.isPending || data?.outcome === "proposed"}
          onClick={() => updating.mutate({ worktreeId: worktree.id, withRoles: part === "roles", overwrite })}
        >
          {overwrite.length > 0 ? "Propose replacing it" : "Propose"}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function FixedUpdate() {
  const { summary, checkout } = useStudio();
  const [isOpen, setOpen] = useState(false);
  if (useCurrentProject().role === "viewer") return null;
  const title = summary.fixed ? "Apply fixed harness update" : "Install the fixed harness";
  return (
    <>
      <Button size="sm" disabledReason={!checkout.online && "This checkout is offline."} onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && <UpdateDialog title={title} onClose={() => setOpen(false)} />}
    </>
  );
}
