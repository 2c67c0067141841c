import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { StandalonePage } from "@/components/ui/standalone-page";

export function Confirmed({ claimed }: { claimed: boolean }) {
  return (
    <StandalonePage title={claimed ? "Connected" : "Code confirmed"}>
      <Notice tone={claimed ? "success" : "neutral"}>
        {claimed ? (
          "Your terminal has picked it up. Finish there, and your agents' plans will arrive in the inbox."
        ) : (
          <>
            Waiting for your terminal. If it has stopped, run <code className="code">countersign connect</code> again.
          </>
        )}
      </Notice>
      <ButtonLink href="/" variant={claimed ? "primary" : "secondary"} size="lg">
        Go to the inbox
      </ButtonLink>
    </StandalonePage>
  );
}
