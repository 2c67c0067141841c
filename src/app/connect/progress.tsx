import { useEffect, useState } from "react";
import { ButtonLink } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { StandalonePage } from "@/components/platform/ui/standalone-page";

/** The terminal polls several times a second, so it should have claimed the code by then. */
const PICKED_UP_WITHIN_MS = 3_000;

export function Connected() {
  return (
    <StandalonePage title="Connected">
      <Notice tone="success">
        Your terminal has picked it up. Finish there, and your agents' plans will arrive in the inbox.
      </Notice>
      <ButtonLink href="/" variant="primary" size="lg">
        Go to the inbox
      </ButtonLink>
    </StandalonePage>
  );
}

/** The server cannot tell that a code is right until a terminal claims it. */
export function AwaitingTerminal({ code, recheck }: { code: string; recheck: () => Promise<unknown> }) {
  const [isOverdue, setIsOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => recheck().then(() => setIsOverdue(true)), PICKED_UP_WITHIN_MS);
    return () => clearTimeout(timer);
  }, [recheck]);
  return (
    <StandalonePage title={isOverdue ? "No terminal has picked this code up" : "Not connected yet"}>
      <Notice tone={isOverdue ? "warning" : "neutral"}>
        Waiting for your terminal to pick up <code className="code whitespace-nowrap">{code}</code>.
        {isOverdue && (
          <p className="mt-2">
            Compare it with the code that your terminal shows. If the command has stopped, run{" "}
            <code className="code whitespace-nowrap">countersign connect</code> again.
          </p>
        )}
      </Notice>
      <ButtonLink href="/connect" variant={isOverdue ? "primary" : "secondary"} size="lg">
        Enter the code again
      </ButtonLink>
    </StandalonePage>
  );
}
