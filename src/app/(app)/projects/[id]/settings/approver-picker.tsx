import { useCurrentProject } from "@/components/identity/project/current-project";
import { Row } from "@/components/platform/ui/settings";
import { mayReview } from "@/lib/identity/projects/roles";

type ApproverPickerProps = { label: string; named: string[]; onChange: (named: string[]) => void };

export function ApproverPicker({ label, named, onChange }: ApproverPickerProps) {
  const { members, formerMembers } = useCurrentProject();
  const able = new Set(members.filter(({ role }) => mayReview(role)).map(({ id }) => id));
  // A named approver stays in the list even if they can no longer review.
  const people = [...members, ...formerMembers].filter(({ id }) => able.has(id) || named.includes(id));
  return (
    <fieldset aria-label={label} className="min-w-0">
      <Row
        label={label}
        description={
          named.length > 0
            ? "Only the ticked people's approvals count."
            : "Any owner or reviewer. Tick people to count only their approvals."
        }
      />
      <div className="mt-2.5 flex flex-wrap gap-2">
        {people.map(({ id, name }) => (
          <label
            key={id}
            className="flex h-8 touch:h-11 max-w-full items-center gap-2 rounded-md border border-line-strong px-2.5 text-sm has-enabled:cursor-pointer has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="checkbox"
              className="size-4 shrink-0"
              checked={named.includes(id)}
              onChange={({ target }) =>
                onChange(target.checked ? [...named, id] : named.filter((other) => other !== id))
              }
            />
            <span className="truncate">{name}</span>
            {!able.has(id) && <span className="shrink-0 text-warning">no longer reviews</span>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
