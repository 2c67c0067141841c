import { nextAfterSignIn } from "@/components/identity/account/next-page";
import { localPath } from "@/lib/platform/paths/local-path";

export const goOn = () => location.replace(localPath(nextAfterSignIn(), location.origin));
