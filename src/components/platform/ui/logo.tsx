/** A tick written in one pen stroke above the signing line. `src/app/icon.svg` is the same drawing. */
export function LogoMark({ className = "size-6" }: { className?: string }) {
  return (
    <svg viewBox="0 0 32 32" aria-hidden="true" className={`shrink-0 ${className}`}>
      <rect width="32" height="32" rx="8" className="fill-accent-solid" />
      <g fill="none" stroke="#fff" strokeWidth="2.6" strokeLinecap="round" strokeLinejoin="round">
        <path d="M8.5 14.5c1.9 1 3.3 2.6 4.3 4.5C15.3 13.8 19 9.8 24 7.5" />
        <path d="M8.5 24.5h15" opacity=".55" />
      </g>
    </svg>
  );
}

export function Logo() {
  return (
    <span className="inline-flex items-center gap-2 font-semibold text-[0.9375rem] tracking-tight">
      <LogoMark />
      Countersign
    </span>
  );
}
