import { GitCommitHorizontal } from "lucide-react";
import { Link } from "@/components/platform/ui/link";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { describeChangedFiles } from "@/lib/harness/labels";
import { List } from "../parts/rows";
import { useStudio, useStudioUrls } from "../studio";

export function RecentCommits() {
  const { summary } = useStudio();
  const { to } = useStudioUrls();
  return (
    <List
      title="Recent commits"
      items={summary.commits}
      first={4}
      empty="No commit has touched the harness yet. Commit it, so that the team has it too."
    >
      {({ id, subject, author, at }, index) => (
        <div key={id} className="flex gap-2.5 text-sm">
          <GitCommitHorizontal className="mt-0.5 text-faint" />
          <div className="wrap-anywhere min-w-0">
            <p className="font-medium">{subject}</p>
            <p className="text-faint">
              <span className="font-mono text-xs">{id.slice(0, 7)}</span> · {author} · <RelativeTime date={at} />
            </p>
            {index === 0 && (
              <Link href={to("/commit")} className="link mt-0.5 touch:py-2 inline-block">
                Review its diff, {describeChangedFiles(summary)}
              </Link>
            )}
          </div>
        </div>
      )}
    </List>
  );
}
