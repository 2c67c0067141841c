import type { CheckoutConfig, Setup } from "@/connector/repositories/config";

/** The part of a checkout's config that is known before pairing, or after its state folder has been lost. */
export interface PartialConfig {
  folder: string;
  setup: Pick<Setup, "root" | "commonDir" | "hookedFolders"> & Partial<Setup>;
}

/** Tells the person what is about to be added. Resolves to their answer, or to undefined if nobody can be asked. */
export type Agree = (addition: string) => Promise<boolean | undefined>;

/** One thing that `connect` puts in place and `disconnect` takes away. Both are safe to repeat. */
export interface InstallStep {
  /** Throws if the step cannot work. It runs before pairing, so nothing has changed yet. */
  check?(config: PartialConfig): void;
  /** Returns lines for the person: what was done, and anything that they should know. */
  install(config: CheckoutConfig, agree: Agree): string[] | Promise<string[]>;
  /** Needs no server. */
  uninstall(config: PartialConfig): void | Promise<void>;
}
