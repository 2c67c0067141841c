import { useMutation, useQuery } from "@tanstack/react-query";
import { CornerDownRight, FolderGit2 } from "lucide-react";
import { Fragment, useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Field, Select } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";
import type { Outputs } from "@/server/app/api/router-type";

type Repository = Outputs["repository"]["list"][number];

interface JoinProps {
  repository: Repository;
  others: Repository[];
  onJoined: () => Promise<unknown>;
  onClose: () => void;
}

function JoinDialog({ repository, others, onJoined, onClose }: JoinProps) {
  const { id: projectId } = useCurrentProject();
  const join = useMutation(trpc.repository.join.mutationOptions({ onSuccess: () => onJoined().then(onClose) }));
  return (
    <Dialog
      title={`Join ${repository.name} to another repository`}
      description="For a fork, or a repository that has moved. A plan that is approved for a branch in one then counts for the branch of that name in the other."
      onClose={onClose}
    >
      <Form<"intoId">
        className="block"
        onSubmit={({ intoId }) => join.mutate({ projectId, id: repository.id, intoId })}
      >
        <Field label="Same repository as" error={join.error?.message}>
          <Select name="intoId" required defaultValue="" data-autofocus>
            <option value="" disabled>
              Choose a repository
            </option>
            {others.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={join.isPending}>
            Join
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function Repositories() {
  const { id: projectId, role } = useCurrentProject();
  const [joining, setJoining] = useState<Repository>();
  const { data: repositories = [], error, refetch } = useQuery(trpc.repository.list.queryOptions({ projectId }));
  const separate = useMutation(trpc.repository.separate.mutationOptions({ onSuccess: () => refetch() }));
  const isOwner = role === "owner";
  if (repositories.length === 0 && !error) return null;
  return (
    <>
      <Section
        title="Repositories"
        description="An approval counts only in its own repository. An owner can join a fork to its original."
      >
        {repositories.map((repository) => (
          <Fragment key={repository.id}>
            <Row
              leading={<FolderGit2 className="text-faint" />}
              label={repository.name}
              description={repository.remote ?? "No remote"}
            >
              {isOwner && repositories.length > 1 && (
                <Button
                  size="sm"
                  aria-label={`Join ${repository.name} to another`}
                  onClick={() => setJoining(repository)}
                >
                  Join…
                </Button>
              )}
            </Row>
            {repository.joined.map(({ id, name, remote }) => (
              <Row
                key={id}
                leading={<CornerDownRight className="text-faint" />}
                label={name}
                description={`${remote ?? "No remote"} · joined to ${repository.name}`}
              >
                {isOwner && (
                  <Button
                    size="sm"
                    aria-label={`Separate ${name}`}
                    busy={separate.isPending && separate.variables.id === id}
                    onClick={() => separate.mutate({ projectId, id })}
                  >
                    Separate
                  </Button>
                )}
              </Row>
            ))}
          </Fragment>
        ))}
        <ErrorNotice error={error ?? separate.error} />
      </Section>
      {joining && (
        <JoinDialog
          repository={joining}
          others={repositories.filter(({ id }) => id !== joining.id)}
          onJoined={refetch}
          onClose={() => setJoining(undefined)}
        />
      )}
    </>
  );
}
