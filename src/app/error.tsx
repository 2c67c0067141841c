"use client";

import { buttonClass } from "@/components/platform/ui/button-class";
import { StandalonePage } from "@/components/platform/ui/standalone-page";

export default function ErrorPage({ error }: { error: Error }) {
  return (
    <StandalonePage
      title="This page stopped working"
      description="Reloading usually helps, and keeps your drafts."
      footer={<span className="wrap-anywhere">{error.message}</span>}
    >
      <button
        type="button"
        className={buttonClass({ variant: "primary", size: "lg" })}
        onClick={() => location.reload()}
      >
        Reload
      </button>
    </StandalonePage>
  );
}
