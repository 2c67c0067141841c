import { Check } from "lucide-react";

/** Confirms a setting that saves as soon as it changes. */
export function SaveStatus({ mutation }: { mutation: { isPending: boolean; isSuccess: boolean } }) {
  return (
    <span role="status" className="flex items-center gap-1 text-faint text-sm">
      {mutation.isPending && "Saving…"}
      {mutation.isSuccess && (
        <>
          <Check className="text-success" />
          Saved
        </>
      )}
    </span>
  );
}
