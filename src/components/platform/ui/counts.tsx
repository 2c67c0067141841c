export function Counts({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="flex shrink-0 gap-1.5 font-mono text-xs tabular-nums" title="Lines added and removed">
      <span className="text-success">+{added.toLocaleString("en")}</span>
      <span className="text-danger">−{removed.toLocaleString("en")}</span>
    </span>
  );
}
