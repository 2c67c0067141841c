import { Button } from "./button";
import { Notice } from "./notice";

type LoadFailureProps = { what: string; error: { message: string }; retry: () => unknown };

export function LoadFailure({ what, error, retry }: LoadFailureProps) {
  return (
    <Notice
      tone="danger"
      title={`${what} could not be loaded`}
      className="m-4 md:mx-6"
      action={
        <Button size="sm" onClick={() => retry()}>
          Try again
        </Button>
      }
    >
      {error.message}
    </Notice>
  );
}
