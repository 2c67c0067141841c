"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { DataProvider } from "@/components/app/data/provider";
import { trpc } from "@/components/platform/data/trpc";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { StandalonePage } from "@/components/platform/ui/standalone-page";
import { readPairingCode } from "@/lib/identity/pairing";
import { ConfirmCode } from "./confirm-code";
import { EnterCode } from "./enter-code";
import { AwaitingTerminal, Connected } from "./progress";

function Pairing({ code, name }: { code: string; name: string }) {
  const status = useQuery(trpc.pairing.status.queryOptions({ code }));
  if (status.data?.claimed) return <Connected />;
  if (status.error || !status.data) {
    return (
      <StandalonePage title={status.error ? "Your code could not be checked" : "Connect a repository"}>
        <NotLoaded query={status} height="h-40" />
      </StandalonePage>
    );
  }
  if (status.data.confirmed) return <AwaitingTerminal code={code} recheck={status.refetch} />;
  return <ConfirmCode code={code} name={name} onConfirmed={status.refetch} />;
}

function Connect() {
  const query = useSearchParams();
  const code = readPairingCode(query.get("code") ?? "");
  return code ? (
    <Pairing key={code} code={code} name={query.get("name") ?? ""} />
  ) : (
    <EnterCode linked={query.get("code")} />
  );
}

export default function ConnectPage() {
  return (
    <DataProvider>
      <Connect />
    </DataProvider>
  );
}
