/** What the service worker is sent. Each one shows a notification: iOS ends a subscription whose pushes show none. */
export interface PushMessage {
  headline: string;
  detail: string;
  /** The page that it opens. */
  path: string;
  /** It replaces an earlier notification with the same tag. */
  tag: string;
  /** The review's id, if the notification says that it is waiting for this person. */
  waitingId?: string;
  /** Silently replaces a stale notification. */
  settled?: boolean;
}
