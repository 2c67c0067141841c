export const compareVersions = (a: string, b: string) => a.localeCompare(b, "en", { numeric: true });

export const isOlder = (version: string, other: string) => compareVersions(version, other) < 0;
