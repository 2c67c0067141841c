const MAX_REMOTE_LENGTH = 500;

const URL_FORM = /^(?!file:)[a-z][\w+]*:\/\/(?:[^/]*@)?([^/:@]+|\[[^\]]+\])(?::\d*)?\/+([^?#]+)/i;
/** A single letter before the colon is a Windows drive. */
const SCP_FORM = /^(?:[^/@]+@)?([^/:@\\]{2,}):(?!\/\/|:)\/*(.+)/;

const partsOf = (address: string) => URL_FORM.exec(address.trim()) ?? SCP_FORM.exec(address.trim()) ?? [];

/** The host as it is written, if git reaches the address by SSH. */
export const sshHostOf = (address: string) =>
  /^(?![\w+]*ssh)[\w+]+:\/\//i.test(address) ? undefined : partsOf(address)[1];

/** "github.com/acme/shop", however the address is written and without any credentials. Null for a folder. */
export function hostedRemoteOf(address: string, realHost?: string): string | null {
  const [, written, path] = partsOf(address);
  const host = realHost ?? written;
  if (!host || !path || address.length > MAX_REMOTE_LENGTH || /\p{C}/u.test(host + path)) return null;
  // Azure DevOps and Bitbucket Server spell a path in one way for HTTPS, and in another for SSH.
  const names = path
    .split("/")
    .filter((name, index) => name && name !== "_git" && (index > 0 || !/^(?:v3|scm)$/.test(name)));
  return [host.toLowerCase().replace(/^(?:ssh|altssh|www)\.(?=.+\.)/, ""), ...names].join("/").replace(/\.git$/, "");
}

/** What to call a repository, in order of preference. The later names tell it from another of the same name. */
export function* namesFor(remote: string | null, folder: string): Generator<string> {
  const [name = folder, owner] = remote?.split("/").reverse() ?? [];
  yield name;
  if (owner) yield `${name} (${owner})`;
  for (let number = 2; ; number++) yield `${name} (${number})`;
}

/** A shown name without what `namesFor` has added to it. */
export const plainNameOf = (name: string) => name.replace(/ \([^()]*\)$/, "");
