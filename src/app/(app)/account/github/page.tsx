"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row, Section } from "@/components/platform/ui/settings";

const onSuccess = (shown: Outputs["github"]["account"]) =>
  void queryClient.setQueryData(trpc.github.account.queryKey(), shown);

export default function GitHubPage() {
  const query = useQuery(trpc.github.account.queryOptions());
  const save = useMutation(trpc.github.saveToken.mutationOptions({ onSuccess, gcTime: 0 }));
  const remove = useMutation(trpc.github.removeToken.mutationOptions({ onSuccess }));
  if (!query.data) return <NotLoaded query={query} />;
  const { site, account } = query.data;
  const hint = (
    <>
      A classic token with the public_repo scope works for any public repository; a fine-grained one only where you are
      a member.{" "}
      <a
        href={`${site}/settings/tokens/new?scopes=public_repo&description=Countersign`}
        target="_blank"
        rel="noreferrer"
        className="text-accent underline"
      >
        Make one on GitHub
      </a>
      .
    </>
  );
  return (
    <Section
      title="GitHub"
      description="Issue drafts that you confirm are posted with your own token. It is stored encrypted and never shown again. Without one, you submit them by hand."
    >
      {account && (
        <Row
          label={`Posting as ${account.login}`}
          description={
            remove.error?.message ?? (
              <>
                Saved <RelativeTime date={account.savedAt} />.
              </>
            )
          }
        >
          <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate()}>
            Remove token
          </Button>
        </Row>
      )}
      <Form<"token">
        className="block"
        onSubmit={(values, form) => save.mutate(values, { onSuccess: () => form.reset() })}
      >
        <Field label={account ? "Replace the token" : "Personal access token"} hint={hint} error={save.error?.message}>
          <div className="flex items-center gap-2">
            <Input name="token" type="password" required autoComplete="off" className="max-w-sm" />
            <Button type="submit" busy={save.isPending}>
              Save
            </Button>
          </div>
        </Field>
      </Form>
    </Section>
  );
}
