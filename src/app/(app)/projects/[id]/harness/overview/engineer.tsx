import { List } from "../parts/rows";
import { VcmSessionRow } from "../parts/vcm-sessions";
import { useStudio } from "../studio";

export function Engineer() {
  const { vcm } = useStudio().summary;
  return (
    vcm && (
      <List
        title="Harness Engineer"
        items={vcm.sessions.filter(({ role }) => role === "harness-engineer")}
        empty="VCM has not started its session yet."
      >
        {(session) => <VcmSessionRow key={session.task} session={session} vcm={vcm} />}
      </List>
    )
  );
}
