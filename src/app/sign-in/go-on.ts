import { localPath } from "@/lib/local-path";

export const goOn = () =>
  location.replace(localPath(new URLSearchParams(location.search).get("next"), location.origin));
