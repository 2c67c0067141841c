import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useRefreshMe } from "@/components/identity/account/refresh-me";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { buttonClass } from "@/components/platform/ui/button-class";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { Select } from "@/components/platform/ui/field";
import { Link } from "@/components/platform/ui/link";
import { Row, Section } from "@/components/platform/ui/settings";
import { ERASED_MEMBER } from "@/lib/identity/projects/membership";
import { EraseText } from "./erase-text";

const RESULTS = {
  gone: "Erased, with their account.",
  kept: "Erased from this project. Their account stays until their other projects erase them too.",
};

function EraseMember() {
  const { id: projectId, members, formerMembers } = useCurrentProject();
  const { user } = useMe();
  const [userId, setUserId] = useState("");
  const [confirming, setConfirming] = useState(false);
  const [withComments, setWithComments] = useState(false);
  const refreshMe = useRefreshMe();
  const close = () => setConfirming(false);
  const erase = useMutation(trpc.member.erase.mutationOptions({ onSuccess: () => refreshMe().then(close) }));
  const people = [
    ...formerMembers.filter(({ erased }) => !erased).map((person) => ({ ...person, note: "former member" })),
    ...members.filter(({ id }) => id !== user.id).map((person) => ({ ...person, note: person.email })),
  ];
  const chosen = people.find(({ id }) => id === userId);
  const result = erase.data && RESULTS[erase.data.accountErased ? "gone" : "kept"];
  return (
    <div>
      <Row label="A member" description="Their name and account are erased. Their decisions stay, without a name.">
        <Select
          aria-label="Member to erase"
          className="min-w-0 max-w-56"
          value={chosen?.id ?? ""}
          onChange={({ target }) => {
            setUserId(target.value);
            setWithComments(false);
            erase.reset();
          }}
        >
          <option value="">{people.length > 0 ? "Choose a person" : "Nobody else is here"}</option>
          {people.map(({ id, name, note }) => (
            <option key={id} value={id}>
              {name} ({note})
            </option>
          ))}
        </Select>
        <Button
          variant="danger"
          disabledReason={!chosen && "Choose a person first."}
          onClick={() => setConfirming(true)}
        >
          Erase…
        </Button>
      </Row>
      <p role="status" className="text-sm text-success not-empty:mt-2">
        {result}
      </p>
      {confirming && chosen && (
        <ConfirmDialog
          title={`Erase ${chosen.name}?`}
          action="Erase permanently"
          mutation={erase}
          onConfirm={() => erase.mutate({ projectId, userId, withComments })}
          onClose={close}
        >
          They lose access, and appear here as “{ERASED_MEMBER}”. The names of their machines and folders are erased
          too, and so is their account unless they are or were in another project. This cannot be undone.
          <label className="mt-3 flex touch:min-h-11 cursor-pointer items-center gap-2 text-ink">
            <input
              type="checkbox"
              className="size-4"
              checked={withComments}
              onChange={({ target }) => setWithComments(target.checked)}
            />
            Erase their comments too
          </label>
        </ConfirmDialog>
      )}
    </div>
  );
}

export function Erasing() {
  return (
    <Section
      title="Erase"
      description="The audit log records who erased, and still verifies. Earlier backups and exports keep their copies."
    >
      <EraseText />
      <Row
        label="A plan or a comment"
        description="Open its review, and choose “Erase text” in the menu beside its details."
      >
        <Link href="/search" className={buttonClass({})}>
          Find it
        </Link>
      </Row>
      <EraseMember />
    </Section>
  );
}
