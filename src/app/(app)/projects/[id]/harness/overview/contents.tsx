import { Link } from "@/components/platform/ui/link";
import { Section } from "@/components/platform/ui/settings";
import { describeCounts, KIND_NOUNS } from "@/lib/harness/labels";
import { useStudio, useStudioUrls } from "../studio";
import { CONTENT_VIEWS, thingsIn } from "../views";

const NOUNS = { ...KIND_NOUNS, event: "hook", server: "MCP server" };
const MAX_NAMED = 20;

export function Contents() {
  const { files } = useStudio();
  const { to } = useStudioUrls();
  return (
    <Section title="What steers your agents">
      {CONTENT_VIEWS.map((view) => {
        const things = thingsIn(view, files);
        const names = [...new Set(things.map(({ name }) => name))].slice(0, MAX_NAMED);
        return (
          <Link
            key={view.path}
            href={to(view.path)}
            data-row
            className="grid grid-cols-[1rem_minmax(0,1fr)] items-center gap-x-2.5 py-2! text-sm -outline-offset-2 first:rounded-t-xl last:rounded-b-xl hover:bg-subtle @3xl:grid-cols-[1rem_15rem_minmax(0,1fr)]"
          >
            <view.icon className="text-faint" />
            <span className="truncate font-medium">
              {describeCounts(
                NOUNS,
                things.map(({ kind }) => kind),
              ) || `No ${view.label.toLowerCase()}`}
            </span>
            <span className="truncate text-muted @max-3xl:col-start-2">{names.join(", ") || view.about}</span>
          </Link>
        );
      })}
    </Section>
  );
}
