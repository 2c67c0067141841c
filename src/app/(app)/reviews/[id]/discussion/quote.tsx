import clsx from "clsx";
import { Badge } from "@/components/platform/ui/badge";
import { Revealed } from "@/components/platform/ui/revealed";
import type { Anchor, Span } from "@/lib/platform/markdown/anchor";
import { fileAddress } from "@/lib/reviews/code/address";

type QuoteProps = {
  anchor: Anchor;
  /** The version that was quoted, and the one on the screen. */
  madeOn: number;
  shown: number;
  /** Null if the passage is not in the version on the screen. */
  place: Span | null | undefined;
  onShow: () => void;
};

export function Quote({ anchor: { quote, file }, madeOn, shown, place, onShow }: QuoteProps) {
  return (
    <div
      className={clsx(
        "relative border-l-2 pl-2.5 text-muted",
        place === null ? "border-line-strong" : "border-warning/60",
      )}
    >
      {place === null && (
        <Badge tone={madeOn < shown ? "warning" : "neutral"} className="mb-1">
          {madeOn < shown ? `Outdated, from version ${madeOn}` : `On version ${madeOn}`}
        </Badge>
      )}
      {file && (
        <p className="wrap-anywhere text-faint text-xs">
          {file.path}:{file.line}
          {file.side === "before" && ", removed"}
        </p>
      )}
      <blockquote
        dir={file ? "ltr" : "auto"}
        className={clsx(
          "wrap-anywhere",
          file && "font-mono text-xs leading-5",
          place === null ? "line-clamp-6" : "line-clamp-3",
        )}
      >
        <Revealed text={quote} />
      </blockquote>
      {file?.commit && (
        <a
          data-path={file.path}
          href={fileAddress(madeOn, file.path, file.line)}
          className="absolute inset-0 hover:bg-ink/5"
        >
          <span className="sr-only">Show the line</span>
        </a>
      )}
      {place && (
        <button
          type="button"
          aria-label="Show the passage"
          className="absolute inset-0 hover:bg-ink/5"
          onClick={onShow}
        />
      )}
    </div>
  );
}
