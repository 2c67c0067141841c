import { ChevronDown } from "lucide-react";
import { Fragment, use } from "react";
import { NavLink } from "@/components/app/shell/nav-item";
import { Button } from "@/components/platform/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/platform/ui/menu";
import { StudioContext, useStudioUrls } from "../studio";
import { CONTENT_VIEWS, thingsIn, VIEW_GROUPS, type View } from "../views";

const LABEL = "Harness views";

function Count({ view }: { view: View }) {
  const { files = [], findings = [] } = use(StudioContext) ?? {};
  const count =
    view.path === "/findings" ? findings.length : CONTENT_VIEWS.includes(view) ? thingsIn(view, files).length : 0;
  return (
    count > 0 && (
      <span aria-hidden="true" className="ml-auto font-normal text-faint text-xs tabular-nums">
        {count.toLocaleString("en")}
      </span>
    )
  );
}

export function ViewList({ open }: { open?: View }) {
  const { to } = useStudioUrls();
  return (
    <nav aria-label={LABEL} className="w-50 shrink-0 border-r max-xl:hidden">
      <div className="sticky top-0 flex flex-col gap-px p-2">
        {VIEW_GROUPS.map(({ title = "", views }) => (
          <Fragment key={title}>
            {title && <p className="px-2 pt-4 pb-1 font-medium text-faint text-xs">{title}</p>}
            {views.map((view) => (
              <NavLink key={view.path} href={to(view.path)} current={view === open}>
                <view.icon />
                {view.label}
                <Count view={view} />
              </NavLink>
            ))}
          </Fragment>
        ))}
      </div>
    </nav>
  );
}

/** Replaces `ViewList` on narrow screens. */
export function ViewMenu({ open }: { open?: View }) {
  const { to } = useStudioUrls();
  return (
    <Menu
      label={LABEL}
      trigger={(props) => (
        <Button icon={open?.icon} className="xl:hidden" {...props}>
          {open?.label ?? "Views"}
          <ChevronDown className="-mr-1 text-faint" />
        </Button>
      )}
    >
      {VIEW_GROUPS.map(({ title = "", views }) => (
        <Fragment key={title}>
          {title && <MenuSeparator />}
          {views.map((view) => (
            <MenuItem key={view.path} icon={view.icon} href={to(view.path)} checked={view === open}>
              {view.label}
            </MenuItem>
          ))}
        </Fragment>
      ))}
    </Menu>
  );
}
