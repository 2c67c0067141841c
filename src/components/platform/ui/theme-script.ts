export const THEME_KEY = "countersign.theme";

/** Runs in the document's head, so that a chosen theme is there for the first paint. */
export const applyStoredThemeScript = `document.documentElement.dataset.theme=localStorage.getItem("${THEME_KEY}")||"system"`;
