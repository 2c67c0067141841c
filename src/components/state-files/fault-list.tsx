import type { StateFault } from "@/lib/state-files/faults";

export function FaultList({ faults }: { faults: StateFault[] }) {
  const lines = new Map(faults.map((fault) => [fault.pointer + fault.message, fault]));
  return (
    <ul className="mt-1.5 flex flex-col gap-1">
      {[...lines].map(([key, { pointer, message }]) => (
        <li key={key}>
          {pointer && <code className="code mr-1.5">{pointer}</code>}
          {message}
        </li>
      ))}
    </ul>
  );
}
