import type { Checkout } from "@/connector/repositories/checkout";
import { readConfigIfWhole } from "@/connector/repositories/config";
import { stateFolderOf } from "@/connector/repositories/connection";
import { WriteGateCache } from "./cache";

/** Call it before a model is given a question: the write gate may be off, and the connector may not hear in time. */
export async function refreshWriteGateOf(checkout: Checkout | null) {
  const config = checkout && readConfigIfWhole(stateFolderOf(checkout));
  if (config) await new WriteGateCache(config).refresh();
}
