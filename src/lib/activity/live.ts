declare module "@/lib/platform/live" {
  interface Topics {
    /** New text has been indexed. */
    search: true;
    /** A delivery to a webhook has ended. */
    webhooks: true;
  }
}

export {};
