/** The query that opens a file on a plan's page. `line` is "42" or "10-20". */
export const fileAddress = (version: number, path: string, line?: string | number) =>
  `?version=${version}&${fileQuery(path, line)}`;

export const fileQuery = (path: string, line?: string | number | null) =>
  `file=${encodeURIComponent(path).replaceAll("%2F", "/")}${line ? `&line=${encodeURIComponent(line)}` : ""}`;

export const NO_COMMIT = "No connected checkout recorded a commit for this plan, so its files cannot be opened.";
