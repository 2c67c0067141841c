import { useMutation } from "@tanstack/react-query";
import { Bell, BellOff, BellRing } from "lucide-react";
import {
  type PushState,
  recheckPush,
  turnOffPush,
  turnOnPush,
  usePushState,
} from "@/components/activity/push/this-device";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";

const STATES: Record<PushState, { label: string; description: string }> = {
  on: { label: "Notifications are on", description: "They stop when you sign out here." },
  off: {
    label: "Notifications are off",
    description: "Get notified of waiting reviews even when Countersign is closed.",
  },
  lost: { label: "Notifications have stopped", description: "This browser lost its subscription." },
  blocked: {
    label: "Notifications are blocked",
    description: "Allow them for this site in the browser's settings, or for this app in the phone's, then come back.",
  },
  insecure: {
    label: "Push needs HTTPS",
    description:
      "Browsers offer no push to a page on plain HTTP. Put the server behind a reverse proxy or a tunnel, or add an ntfy webhook in a project's settings.",
  },
  "not-installed": {
    label: "Add Countersign to your Home Screen first",
    description:
      "Tap Share, then Add to Home Screen. Open Countersign from there, sign in again, and return to this page.",
  },
  unsupported: {
    label: "This browser has no push notifications",
    description: "Use a current Chrome, Edge, Firefox or Safari, outside a private window. An iPhone needs iOS 16.4.",
  },
};

export function DeviceSection() {
  const { user } = useMe();
  const { data: state, error } = usePushState();
  const test = useMutation(trpc.push.test.mutationOptions({ onError: recheckPush }));
  const change = useMutation({
    mutationFn: (permission: Promise<NotificationPermission> | null) =>
      permission ? turnOnPush(user.id, permission) : turnOffPush(),
    onMutate: test.reset,
    onSettled: recheckPush,
  });
  const failure = change.error ?? test.error ?? error;
  return (
    <Section title="This device" description="Turn notifications on in each browser and phone that you use.">
      <Row
        leading={state === "on" ? <BellRing className="text-success" /> : <BellOff className="text-faint" />}
        {...(state ? STATES[state] : { label: "Checking…" })}
      >
        {state === "on" && (
          <>
            <Button busy={test.isPending} onClick={() => test.mutate()}>
              Send a test
            </Button>
            <Button busy={change.isPending} onClick={() => change.mutate(null)}>
              Turn off
            </Button>
          </>
        )}
        {(state === "off" || state === "lost") && (
          <Button
            variant="primary"
            icon={Bell}
            busy={change.isPending}
            onClick={() => change.mutate(Notification.requestPermission())}
          >
            {state === "lost" ? "Repair" : "Turn on"}
          </Button>
        )}
      </Row>
      {(failure || test.isSuccess) && (
        <div>
          <ErrorNotice error={failure} />
          {!failure && (
            <Notice tone="success">
              Sent. If nothing shows, check Do Not Disturb and this device's notification settings.
            </Notice>
          )}
        </div>
      )}
    </Section>
  );
}
