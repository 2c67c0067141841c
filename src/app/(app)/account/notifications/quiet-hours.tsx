import { ActionSelect } from "@/components/platform/ui/action-select";
import { Field } from "@/components/platform/ui/field";
import { Row } from "@/components/platform/ui/settings";
import { Switch } from "@/components/platform/ui/switch";
import type { QuietHours } from "@/lib/activity/notifications/quiet-hours";

const HALF_HOURS = Array.from({ length: 48 }, (_, index) => new Date(index * 1_800_000).toISOString().slice(11, 16));

const ownTimeZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone;

type Props = { hours: QuietHours | null; onChange: (hours: QuietHours | null) => void };

function Choosers({ hours, onChange }: Props & { hours: QuietHours }) {
  const chooser = (name: keyof QuietHours, options: string[]) => (
    <ActionSelect value={hours[name]} onChange={(choice) => onChange({ ...hours, [name]: choice })}>
      {[...new Set([hours[name], ...options])].sort().map((option) => (
        <option key={option} value={option}>
          {option.replaceAll("_", " ")}
        </option>
      ))}
    </ActionSelect>
  );
  const timesBut = (taken: string) => HALF_HOURS.filter((time) => time !== taken);
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
      <Field label="From">{chooser("from", timesBut(hours.until))}</Field>
      <Field label="Until">{chooser("until", timesBut(hours.from))}</Field>
      <Field label="Time zone" className="col-span-2">
        {chooser("timeZone", [ownTimeZone(), ...Intl.supportedValuesOf("timeZone")])}
      </Field>
    </div>
  );
}

export function QuietHoursRows({ hours, onChange }: Props) {
  return (
    <>
      <Row label="Quiet hours" description="Notifications are sent after these hours, if they are still relevant.">
        <Switch
          aria-label="Quiet hours"
          checked={hours !== null}
          onChange={(isOn) => onChange(isOn ? { from: "22:00", until: "07:00", timeZone: ownTimeZone() } : null)}
        />
      </Row>
      {hours && <Choosers hours={hours} onChange={onChange} />}
    </>
  );
}
