import { useQueries } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Project, useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { projectPath } from "@/components/platform/navigation";
import { CopyBlock } from "@/components/platform/ui/copy-button";
import { Link } from "@/components/platform/ui/link";
import { StepNumber } from "@/components/platform/ui/step-number";
import { ConnectCommand, InstallCommand } from "./commands";

export const useServerAddress = () => useMe().publicUrl ?? location.origin;

type StepProps = { number: number; title: string; done?: boolean; children: ReactNode };

function Step({ number, title, done, children }: StepProps) {
  return (
    <li className="group flex gap-4">
      <div aria-hidden="true" className="flex flex-col items-center">
        <StepNumber number={number} done={done} />
        <span className="my-1 w-px flex-1 bg-line group-last:hidden" />
      </div>
      <div className="flex min-w-0 flex-1 flex-col gap-2 pb-7 text-muted">
        <h3 className="-mb-1.5 font-semibold text-ink leading-6">
          {title}
          {done && <span className="ml-2 font-normal text-sm text-success">Done</span>}
        </h3>
        {children}
      </div>
    </li>
  );
}

/** What a new user sees until the first review arrives. */
export function ConnectGuide({ projects }: { projects: Project[] }) {
  const { user } = useMe();
  const server = useServerAddress();
  const tokens = useQueries({ queries: projects.map(({ id }) => trpc.token.list.queryOptions({ projectId: id })) });
  const isConnected = tokens.some(({ data }) => data?.some(({ userId, paired }) => paired && userId === user.id));
  const owned = projects.find(({ role }) => role === "owner");
  return (
    <section className="gutter mx-auto w-full max-w-2xl py-8 md:py-16">
      <h2 className="font-semibold text-xl tracking-tight">Connect your first agent</h2>
      <p className="mt-1 text-muted">Its plans will wait here, and it starts work once they are approved.</p>
      <ol className="mt-7">
        <Step number={1} title="Install the client" done={isConnected}>
          <p>
            Run this on the machine where your agent works, unless this server is installed there. It needs Node 20.19
            or later. The flag lets npm install from this server.
          </p>
          <InstallCommand server={server} />
        </Step>
        <Step number={2} title="Connect a repository" done={isConnected}>
          <p>
            Run this once in each repository, and check that the code it shows matches the page it links to. The first
            run adds hooks to Claude Code and your other agents, which act only in the repositories that you connect.
          </p>
          <ConnectCommand server={server} />
        </Step>
        <Step number={3} title="Ask for a plan">
          <p>Start your agent in plan mode and give it a task. The plan appears here by itself. For Claude Code:</p>
          <CopyBlock label="the command that starts Claude Code" text="claude --permission-mode plan" />
          <p>Or try a review without an agent:</p>
          <CopyBlock label="the command that sends a sample plan" text="countersign connect --sample" />
        </Step>
      </ol>
      {owned && (
        <p className="border-t pt-5 text-muted">
          Reviewing together?{" "}
          <Link href={projectPath(owned.id, "/settings/members")} className="link">
            Invite your team
          </Link>
          , or{" "}
          <Link href={projectPath(owned.id, "/settings/setup")} className="link">
            set up the project
          </Link>{" "}
          in six questions.
        </p>
      )}
    </section>
  );
}
