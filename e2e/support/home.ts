/** The variables that name a scratch home. On Windows, Node would otherwise hand the real USERPROFILE to a child. */
export const homeVariables = (home: string) => ({ HOME: home, USERPROFILE: home });
