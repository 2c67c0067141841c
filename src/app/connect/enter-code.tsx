import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { StandalonePage } from "@/components/ui/standalone-page";
import { readPairingCode } from "@/lib/pairing";

export function EnterCode() {
  const [error, setError] = useState<string>();
  function submit(values: { code: string }) {
    const code = readPairingCode(values.code);
    if (code) history.pushState(null, "", `?code=${code}`);
    else setError("A code has twelve letters and digits.");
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
