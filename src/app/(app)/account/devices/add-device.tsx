import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { encode } from "uqr";
import { api, type Outputs, trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { CopyButton } from "@/components/platform/ui/copy-button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { Skeleton } from "@/components/platform/ui/skeleton";
import { isLoopback } from "@/lib/platform/loopback";

/** Black on white in either theme, which is what every camera reads. */
function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      role="img"
      aria-label="QR code"
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className="size-56 rounded-xl border"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} fill="#000" />
    </svg>
  );
}

type CodeProps = Outputs["device"]["createCode"] & { isReplaced?: boolean; onRenew: () => void };

function Code({ code, url, lifetimeMs, isReplaced, onRenew }: CodeProps) {
  const [hasExpired, setHasExpired] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasExpired(true), lifetimeMs);
    return () => clearTimeout(timer);
  }, [lifetimeMs]);
  if (hasExpired || isReplaced) {
    return (
      <Notice action={<Button onClick={onRenew}>Make a new code</Button>}>
        {hasExpired ? "The code has expired." : "This code no longer works, because another tab made a new one."}
      </Notice>
    );
  }
  return (
    <div className="flex flex-col items-center gap-3 text-center">
      {isLoopback(url) ? (
        <Notice tone="warning" title="A phone cannot reach this address" className="text-left">
          {new URL(url).host} leads only to this computer. Start the server with{" "}
          <code className="code whitespace-nowrap">--host 0.0.0.0</code> for your network, or with{" "}
          <code className="code whitespace-nowrap">--public-url</code> behind a proxy or a tunnel.
        </Notice>
      ) : (
        <QrCode text={url} />
      )}
      <p className="wrap-anywhere text-balance text-muted text-sm">
        {isLoopback(url)
          ? "In another browser on this computer"
          : "Scan it with the camera. Or, in the Home Screen app or at "}
        {!isLoopback(url) && new URL(url).host}, choose <span className="text-ink">Use a code from another device</span>{" "}
        and enter:
      </p>
      <div className="flex flex-wrap items-center justify-center gap-3">
        <code className="select-all font-mono font-semibold text-xl tracking-wider">{code}</code>
        <CopyButton text={code} aria-label="Copy the code" />
      </div>
      <p className="text-balance text-faint text-sm">
        It signs in as you, once, within {lifetimeMs / 60_000} minutes. Keep it private.
      </p>
    </div>
  );
}

export function AddDevice({ onClose }: { onClose: () => void }) {
  const { mutate: create, data, error } = useMutation(trpc.device.createCode.mutationOptions());
  const status = useQuery(trpc.device.codeStatus.queryOptions(data ? { id: data.id } : skipToken)).data;
  useEffect(() => create(), [create]);
  // Cancel the code when the dialog closes. If that request fails, the code still expires.
  useEffect(() => data && (() => void api.device.cancelCode.mutate({ code: data.code }).catch(() => {})), [data]);
  return (
    <Dialog title="Add a device" onClose={onClose} isShownOnce={!status?.usedBy}>
      {status?.usedBy ? (
        <>
          <Notice tone="success">{status.usedBy} is signed in.</Notice>
          <DialogActions>
            <Button onClick={onClose} autoFocus>
              Done
            </Button>
          </DialogActions>
        </>
      ) : (
        <>
          <ErrorNotice error={error} />
          {data ? (
            <Code key={data.code} {...data} isReplaced={status?.isReplaced} onRenew={() => create()} />
          ) : (
            !error && <Skeleton className="h-80" />
          )}
        </>
      )}
    </Dialog>
  );
}
