// What the interface and the server both know of webhooks.

export const WEBHOOK_FORMATS = {
  slack: { label: "Slack", description: "A message in a channel, through an incoming webhook." },
  ntfy: { label: "ntfy", description: "A notification for everybody who follows a topic." },
  generic: { label: "JSON", description: "A signed event for a program of your own." },
};
export type WebhookFormat = keyof typeof WEBHOOK_FORMATS;

export const WEBHOOK_TOPICS = {
  waiting: "A review or a new version is waiting",
  reminder: "It still waits after 1, 4 and 24 hours",
  decided: "It is decided",
  withdrawn: "It is withdrawn",
};
export type WebhookTopic = keyof typeof WEBHOOK_TOPICS;

export type Delivery = {
  at: string;
  /** The receiver's HTTP status, if it answered. */
  status: number | null;
  /** Null if it arrived. */
  failure: string | null;
  attempt: number;
};
