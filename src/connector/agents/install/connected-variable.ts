/** Set in a connected checkout's local settings, where it silences the hint for teammates. */
export const CONNECTED_VARIABLE = "COUNTERSIGN_CONNECTED";
