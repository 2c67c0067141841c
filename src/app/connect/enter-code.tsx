import { useState } from "react";
import { Button } from "@/components/platform/ui/button";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { StandalonePage } from "@/components/platform/ui/standalone-page";
import { readPairingCode } from "@/lib/identity/pairing";

const NOT_A_CODE = "A code has twelve letters and digits.";

/** `linked` is the invalid code from the URL, if any, such as one from a truncated link. */
export function EnterCode({ linked }: { linked: string | null }) {
  const [error, setError] = useState(linked ? NOT_A_CODE : undefined);
  function submit(values: { code: string }) {
    const code = readPairingCode(values.code);
    if (code) history.pushState(null, "", `?code=${code}`);
    else setError(NOT_A_CODE);
  }
  return (
    <StandalonePage
      title="Connect a repository"
      description={
        <>
          Enter the code that <code className="code">countersign connect</code> shows in your terminal.
        </>
      }
    >
      <Form<"code"> onSubmit={submit}>
        <Field label="Code" error={error}>
          <Input
            name="code"
            defaultValue={linked ?? undefined}
            placeholder="XXXX-XXXX-XXXX"
            className="font-mono uppercase"
            autoComplete="off"
            spellCheck={false}
            required
            autoFocus
          />
        </Field>
        <Button type="submit" variant="primary" size="lg">
          Continue
        </Button>
      </Form>
    </StandalonePage>
  );
}
