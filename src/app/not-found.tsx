import { ButtonLink } from "@/components/ui/button";
import { StandalonePage } from "@/components/ui/standalone-page";

export default function NotFound() {
  return (
    <StandalonePage title="Page not found" description="There is nothing at this address. The link may be incomplete.">
      <ButtonLink href="/" variant="primary" size="lg">
        Go to the inbox
      </ButtonLink>
    </StandalonePage>
  );
}
