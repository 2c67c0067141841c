/** What the service worker is sent. Each one shows a notification: iOS ends a subscription whose pushes show none. */
export interface PushMessage {
  headline: string;
  detail: string;
  /** The page that it opens. */
  path: string;
  /** It replaces an earlier notification with the same tag. */
  tag: string;
  /** Set while it says that this review waits for its reader. */
  waitingId?: string;
  /** It only takes the place of one that has gone stale, and makes no sound. */
  settled?: boolean;
}
