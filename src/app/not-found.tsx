import { buttonClass } from "@/components/platform/ui/button-class";
import { StandalonePage } from "@/components/platform/ui/standalone-page";

export default function NotFound() {
  return (
    <StandalonePage title="Page not found" description="There is nothing at this address. The link may be incomplete.">
      <a href="/" className={buttonClass({ variant: "primary", size: "lg" })}>
        Go to the inbox
      </a>
    </StandalonePage>
  );
}
