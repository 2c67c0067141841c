import clsx from "clsx";
import { initialsOf } from "@/lib/platform/text/initials";

const TINTS = [
  "bg-[light-dark(#dfe6fb,#2a3559)]",
  "bg-[light-dark(#d9eee3,#1f4034)]",
  "bg-[light-dark(#f6e5c9,#4a3818)]",
  "bg-[light-dark(#f5dde3,#4f2935)]",
  "bg-[light-dark(#e8dff7,#3c2e59)]",
  "bg-[light-dark(#d6ecf1,#1c3f49)]",
];

const SIZES = { sm: "size-5 text-[0.5625rem]", md: "size-6 text-[0.625rem]", lg: "size-8 text-xs" };

function tint(name: string) {
  let sum = 0;
  // The marks that `isolated` adds must not change the colour.
  for (const unit of name.replace(/[\u2068\u2069]/g, "").split("")) sum += unit.charCodeAt(0);
  return TINTS[sum % TINTS.length];
}

type AvatarProps = { name: string; size?: keyof typeof SIZES; square?: boolean; className?: string };

/** Initials on a colour derived from the name. Decorative: write the name beside it. Projects are square. */
export function Avatar({ name, size = "md", square, className }: AvatarProps) {
  return (
    <span
      aria-hidden="true"
      title={name}
      data-initials={initialsOf(name)}
      className={clsx(
        "inline-flex shrink-0 select-none items-center justify-center font-semibold text-ink leading-none before:content-[attr(data-initials)]",
        square ? "rounded-[28%]" : "rounded-full",
        SIZES[size],
        tint(name),
        className,
      )}
    />
  );
}
