import { createContext, type ReactNode, use, useMemo } from "react";
import { type Project, useMe } from "@/components/platform/data/hooks";
import { mayReview, type Person } from "@/lib/identity/projects/roles";
import { isolated } from "@/lib/platform/text/scripts";

interface People {
  me: Person;
  /** False for a viewer. */
  mayWrite: boolean;
  members: Project["members"];
  /** For showing, also inside a sentence. */
  nameOf: (userId: string) => string;
}

const PeopleContext = createContext<People | null>(null);

export const usePeople = () => use(PeopleContext) as People;

/** A context of its own, so that comments do not re-render whenever the review changes. */
export function PeopleProvider({ project, children }: { project: Project; children: ReactNode }) {
  const { members, formerMembers, role } = project;
  const id = useMe().user.id;
  const people = useMemo(() => {
    const names = new Map([...formerMembers, ...members].map((person) => [person.id, isolated(person.name)]));
    const nameOf = (userId: string) => names.get(userId) ?? "A former member";
    return { me: { id, role }, mayWrite: mayReview(role), members, nameOf };
  }, [id, role, members, formerMembers]);
  return <PeopleContext value={people}>{children}</PeopleContext>;
}

const MAX_NAMED = 4;

export function listNames(names: string[], type: "conjunction" | "disjunction" = "conjunction") {
  const others = names.length - MAX_NAMED;
  return new Intl.ListFormat("en-GB", { type }).format(
    others > 1 ? [...names.slice(0, MAX_NAMED), `${others} others`] : names,
  );
}
