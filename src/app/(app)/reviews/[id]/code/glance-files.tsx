import { Revealed } from "@/components/platform/ui/revealed";
import { WithCode } from "@/components/platform/ui/with-code";
import type { ReviewDetail } from "@/components/reviews/queries";
import { groupBy } from "@/lib/platform/group";
import { isOnePlace } from "@/lib/platform/paths/mentions";
import { EVERYTHING_ELSE, type Glance } from "@/lib/reviews/glance";
import { PATH_LIST, PathLink } from "./path-link";
import { usePaths } from "./use-paths";

const GROUPS = ["Will change", "Will create", "Will change or create", "Will leave alone", "Will leave alone in part"];
const [CHANGES, CREATES, EITHER, LEAVES, LEAVES_PART] = GROUPS;

type Props = { review: ReviewDetail; number: number; glance: Glance; list: "changed" | "ruledOut" };

export default function GlanceFiles({ review, number, glance, list }: Props) {
  const { paths, reason } = usePaths(review, number);
  const opens = !!review.versions[number - 1]?.base;
  function groupOf(path: string) {
    const state = paths.get(path)?.state;
    return state === "new" ? CREATES : state === "file" || state === "folder" ? CHANGES : EITHER;
  }
  const rows =
    list === "changed"
      ? glance.changed.map((path) => ({ path, isRest: false, group: groupOf(path) }))
      : glance.ruledOut.map(({ inPart, ...each }) => ({ ...each, group: inPart ? LEAVES_PART : LEAVES }));
  const groups = groupBy(rows, ({ group }) => group);
  const unlisted = glance.totals[list] - rows.length;
  return (
    <div className="flex flex-col gap-2 px-3 pb-3">
      {GROUPS.filter((group) => groups.has(group)).map((group) => (
        <div key={group}>
          <h3 className="text-faint text-xs">{group}</h3>
          <ul aria-label={group} className={PATH_LIST}>
            {groups.get(group)?.map(({ path, isRest }) => (
              <li key={path}>
                {opens && isOnePlace(path) ? (
                  <PathLink number={number} path={path} />
                ) : (
                  <p className="py-0.5">{isRest ? EVERYTHING_ELSE : <Revealed text={path} />}</p>
                )}
              </li>
            ))}
          </ul>
        </div>
      ))}
      <p className="text-faint text-xs">
        {unlisted > 0 && `${unlisted} more are not listed. `}Read from the plan’s wording, so it can be off.
      </p>
      {reason && (
        <p className="text-faint text-xs">
          <WithCode text={reason} />
        </p>
      )}
    </div>
  );
}
