"use client";

import { useQuery } from "@tanstack/react-query";
import { ProviderFailure } from "@/components/identity/account/provider";
import { trpc } from "@/components/platform/data/trpc";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { DevicesSection } from "./devices-section";
import { PasskeysSection } from "./passkeys-section";
import { ProviderSection } from "./provider-section";

export default function DevicesPage() {
  const methods = useQuery({ ...trpc.signIn.methods.queryOptions(), refetchOnWindowFocus: false });
  return (
    <>
      <ProviderFailure />
      <DevicesSection />
      <ErrorNotice error={methods.error} />
      {methods.data && <PasskeysSection {...methods.data} onChange={methods.refetch} />}
      {methods.data?.provider && <ProviderSection {...methods.data} onChange={methods.refetch} />}
    </>
  );
}
