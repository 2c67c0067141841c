import { type Checkout, folderNameOf } from "./checkout";
import { stateFolderOf } from "./connection";
import { refreshIdentity } from "./identity";
import { nameMachine, recallMachineName } from "./machine";
import { readSite, type Site } from "./setup";

/** If the server cannot be asked, the next call tries again. */
export const recallMachine = (site: Site) => recallMachineName(site, folderNameOf(site.setup)).catch(() => {});

/** Refreshes the machine name and repository identity in `checkout.target`. */
export async function identify(checkout: Checkout): Promise<Checkout["target"]> {
  const folder = stateFolderOf(checkout);
  const site = readSite(folder);
  const naming = site ? recallMachine(site) : nameMachine(folder);
  const [identity] = await Promise.all([refreshIdentity(checkout.root, folder), naming]);
  return { ...checkout.target, identity };
}
