import { type Checkout, folderNameOf } from "./checkout";
import { type CheckoutConfig, readConfig } from "./config";
import { stateFolderOf } from "./connection";
import { refreshIdentity } from "./identity";
import { nameMachine, recallMachineName } from "./machine";

/** If the server cannot be asked, the next call tries again. */
export const tryRecallMachineName = (config: CheckoutConfig) =>
  recallMachineName(config, folderNameOf(config.setup)).catch(() => {});

/** Refreshes the machine name and repository identity in `checkout.target`. */
export async function identify(checkout: Checkout): Promise<Checkout["target"]> {
  const folder = stateFolderOf(checkout);
  const config = readConfig(folder);
  const naming = config ? tryRecallMachineName(config) : nameMachine(folder);
  const [identity] = await Promise.all([refreshIdentity(checkout, folder), naming]);
  return { ...checkout.target, identity };
}
