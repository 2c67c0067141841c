"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { DataProvider } from "@/components/data/provider";
import { trpc } from "@/components/data/trpc";
import { readPairingCode } from "@/lib/pairing";
import { ConfirmCode } from "./confirm-code";
import { Confirmed } from "./confirmed";
import { EnterCode } from "./enter-code";

function Pairing({ code, name }: { code: string; name: string }) {
  const status = useQuery(trpc.pairing.status.queryOptions({ code }));
  if (status.isPending) return null;
  if (status.data?.confirmed) return <Confirmed claimed={status.data.claimed} />;
  return <ConfirmCode code={code} name={name} onConfirmed={status.refetch} />;
}

function Connect() {
  const query = useSearchParams();
  const code = readPairingCode(query.get("code") ?? "");
  return code ? <Pairing code={code} name={query.get("name") ?? ""} /> : <EnterCode />;
}

export default function ConnectPage() {
  return (
    <DataProvider>
      <Connect />
    </DataProvider>
  );
}
