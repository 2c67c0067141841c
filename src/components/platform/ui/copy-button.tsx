"use client";

import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, type ButtonProps } from "./button";

/** `navigator.clipboard` exists only on HTTPS and localhost; the older command works on a plain-HTTP LAN too. */
function copy(text: string, button: HTMLElement) {
  const holder = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "sr-only",
  });
  // Beside the button, because everything outside an open dialog is inert.
  button.after(holder);
  holder.select();
  // iOS selects only with this.
  holder.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  holder.remove();
  button.focus();
  return copied;
}

export function CopyButton({ text, children = "Copy", ...props }: ButtonProps & { text: string }) {
  const [result, setResult] = useState<"Copied" | "Could not copy">();
  useEffect(() => {
    if (!result) return;
    const timer = setTimeout(() => setResult(undefined), 2000);
    return () => clearTimeout(timer);
  }, [result]);
  return (
    <Button
      size="sm"
      icon={result === "Copied" ? Check : Copy}
      onClick={(event) => setResult(copy(text, event.currentTarget) ? "Copied" : "Could not copy")}
      {...props}
    >
      <span aria-live="polite">{result ?? children}</span>
    </Button>
  );
}

/** A command, link or token, shown whole, with its copy button. */
export function CopyBlock({ text, label }: { text: string; label: string }) {
  return (
    <div className="flex items-center gap-3 rounded-lg border bg-subtle py-1.5 pr-1.5 pl-3 text-left">
      <code className="wrap-anywhere min-w-0 flex-1 select-all font-mono text-ink text-sm">
        {/* Lets an address wrap after a slash, and keeps an option whole. */}
        {[...text.matchAll(/(?<= )--[\w-]+|[^/ ]*[/ ]*/g)].map(({ 0: part, index }) =>
          part.startsWith("--") ? (
            <span key={index} className="whitespace-nowrap">
              {part}
            </span>
          ) : (
            [part, <wbr key={index} />]
          ),
        )}
      </code>
      <CopyButton text={text} aria-label={`Copy ${label}`} />
    </div>
  );
}
