import { optionsOf } from "@/components/platform/data/queries";
import { changeSetQueries } from "@/lib/app/page-queries";
import type { View } from "../../reading/use-view";

export const changeSetQuery = (id: string, view: View) => ({
  ...optionsOf(changeSetQueries(id, view).changeSet),
  structuralSharing: false,
});
