// Bundling copies other people's code into the package, and their licences ask that their notices go with it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The folders of the packages that an esbuild result has code from. */
export const packagesIn = ({ metafile }) =>
  Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);

function noticeOf(folder) {
  const { name, version, license, author, repository } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, but states no licence.`);
  const facts = { Licence: license, Author: author?.name ?? author, Source: repository?.url ?? repository };
  const stated = Object.entries(facts).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  return [[`${name} ${version}`, ...stated].join("\n"), ...texts].join("\n\n");
}

export function writeNotices(outdir, folders) {
  const notices = [...new Set([...new Set(folders)].map(noticeOf))].sort();
  const heading = "The files in this folder include code from the packages below, each under its own licence.";
  writeFileSync(
    join(outdir, "THIRD-PARTY-LICENSES.txt"),
    `${[heading, ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`,
  );
}
