import { nextAfterSignIn } from "@/components/account/next-page";
import { localPath } from "@/lib/local-path";

export const goOn = () => location.replace(localPath(nextAfterSignIn(), location.origin));
