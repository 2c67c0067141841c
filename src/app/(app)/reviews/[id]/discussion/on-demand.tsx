// The discussion's code is loaded after the first paint.
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { AwaitedDialog, withStandIn } from "@/components/platform/ui/on-demand";

const load = () => import("./discussion");

export const Discussion = withStandIn(
  async () => ({ default: (await load()).Discussion }),
  (download, { className }) => (
    <div id="discussion" className={className}>
      <NotLoaded query={download} />
    </div>
  ),
);

export const DiscussionSheet = withStandIn(
  async () => ({ default: (await load()).DiscussionSheet }),
  (download, { discussion: { openedId, actions } }) =>
    openedId && <AwaitedDialog download={download} onClose={actions.close} />,
);
