import { useServerAddress } from "@/components/identity/project/connect-guide";
import { Link } from "@/components/platform/ui/link";
import { Notice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";
import { StepNumber } from "@/components/platform/ui/step-number";

export function PhoneSection() {
  const address = useServerAddress();
  if (matchMedia("(display-mode: standalone) and (pointer: coarse)").matches) return null;
  const isSecure = address.startsWith("https:");
  return (
    <Section title="Set up a phone">
      {!isSecure && (
        <div>
          <Notice tone="warning" title="A phone needs HTTPS for push">
            This server is at {address}. Put it behind a reverse proxy or a tunnel, and start it with{" "}
            <code className="code whitespace-nowrap">--public-url</code>. An ntfy webhook works without that.
          </Notice>
        </div>
      )}
      <Row
        leading={<StepNumber number={1} />}
        label="Add Countersign to the Home Screen"
        description={`Open ${isSecure ? address : "its HTTPS address"} on the phone. On an iPhone, tap Share, then Add to Home Screen. On Android, choose Install app in the browser's menu.`}
      />
      <Row
        leading={<StepNumber number={2} />}
        label="Open it there and sign in"
        description={
          <>
            On an iPhone the app has a sign-in of its own. A code from{" "}
            <Link href="/account/devices" className="underline">
              Devices
            </Link>{" "}
            saves typing your password.
          </>
        }
      />
      <Row
        leading={<StepNumber number={3} />}
        label="Turn notifications on, and send a test"
        description="Both are at the top of this page, in the app."
      />
    </Section>
  );
}
