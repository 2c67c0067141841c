/**
 * Runs in the document's head, in a syntax that any browser reads. The styles need registered properties and
 * `color-mix()`, and Safari gained the first in the same release as all else that the scripts need.
 */
export const leaveOldBrowserScript = `window.CSS&&CSS.registerProperty&&CSS.supports("color","color-mix(in srgb,red,red)")||location.replace("/sign-in/old-browser")`;
