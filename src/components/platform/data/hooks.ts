import { useQuery } from "@tanstack/react-query";
import { type Outputs, trpc } from "./trpc";

export type Me = Outputs["account"]["me"];
export type Project = Me["projects"][number];

/** Only below `DataProvider`, which waits for it. */
export const useMe = () => useQuery(trpc.account.me.queryOptions()).data as Me;

export const useProject = (id: string | undefined): Project | undefined =>
  useMe().projects.find((project) => project.id === id);

/** Everybody who is or was in these projects, once for each project. */
export const peopleIn = (projects: Project[]) =>
  projects.flatMap(({ members, formerMembers }) => [...members, ...formerMembers]);

/** The names of this person's projects, and of everybody who is or was in one, by id. */
export function useNames() {
  const { projects } = useMe();
  return new Map([...peopleIn(projects), ...projects].map(({ id, name }) => [id, name]));
}
