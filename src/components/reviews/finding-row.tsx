import clsx from "clsx";
import { CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "@/components/platform/ui/link";
import { TONE_TEXT } from "@/components/platform/ui/tone";
import { WithCode } from "@/components/platform/ui/with-code";
import { describeLocation, type Finding, type Location } from "@/lib/platform/validation/finding";

export const SEVERITY_LOOKS = {
  error: { icon: CircleX, tone: "danger", label: "Error" },
  warning: { icon: TriangleAlert, tone: "warning", label: "Warning" },
  info: { icon: Info, tone: "neutral", label: "Note" },
} as const;

type PlaceProps = { location: Location; href?: string; rule?: string };

function Place({ location, href, rule }: PlaceProps) {
  const place = describeLocation(location);
  return (
    <p className="mt-0.5 flex flex-wrap items-baseline gap-x-2 text-faint text-xs">
      {location.quote && <code className="line-clamp-2 min-w-0 font-mono text-ink">{location.quote}</code>}
      <span className="min-w-0">
        {href ? (
          <Link href={href} className="link inline-block py-1 -my-1">
            {place}
          </Link>
        ) : (
          place
        )}
        {place && rule && " · "}
        {rule}
      </span>
    </p>
  );
}

type FindingRowProps = { finding: Finding; action?: ReactNode; hrefOf?: (location: Location) => string | undefined };

export function FindingRow({ finding, action, hrefOf }: FindingRowProps) {
  const { severity, message, remedy, location, related = [], rule } = finding;
  const { icon: Icon, tone, label } = SEVERITY_LOOKS[severity];
  return (
    <li className="flex items-start gap-2.5 px-3 py-2 text-sm">
      <Icon role="img" aria-label={label} className={clsx("mt-0.5", TONE_TEXT[tone])} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p>
          <WithCode text={message} />{" "}
          {remedy && (
            <span className="text-muted">
              <WithCode text={remedy} />
            </span>
          )}
        </p>
        <Place location={location} href={hrefOf?.(location)} rule={rule} />
        {related.map((other) => (
          <div key={describeLocation(other)} className="mt-1.5">
            <Place location={other} href={hrefOf?.(other)} />
          </div>
        ))}
      </div>
      {action}
    </li>
  );
}
