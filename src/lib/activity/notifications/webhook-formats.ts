import type { WebhookFormat } from "./webhook";
import type { Words } from "./words";

export interface WebhookEvent extends Words {
  type: string;
  timestamp: string;
  url: string;
  data: object;
}

interface WebhookRequest {
  headers: Record<string, string>;
  body: string;
}

const json = (value: object) => ({ headers: { "content-type": "application/json" }, body: JSON.stringify(value) });

/** These three are all that Slack reads as links, mentions and commands. */
const escapeSlack = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** RFC 2047, which ntfy decodes. Any text is then safe in a header. */
const encodeHeader = (text: string) => `=?UTF-8?B?${btoa(String.fromCharCode(...new TextEncoder().encode(text)))}?=`;

export const FORMATTERS: Record<WebhookFormat, (event: WebhookEvent) => WebhookRequest> = {
  generic: ({ type, timestamp, url, headline, data }) =>
    json({ type, timestamp, data: { summary: headline, url, ...data } }),

  slack({ headline, detail, url }) {
    const plain = (text: string) => ({ type: "plain_text", text: escapeSlack(text), emoji: false });
    return json({
      text: escapeSlack(`${headline}\n${detail}`),
      mrkdwn: false,
      unfurl_links: false,
      blocks: [
        { type: "section", text: plain(headline) },
        {
          type: "context",
          elements: [
            ...detail.split("\n").map(plain),
            { type: "mrkdwn", text: `<${escapeSlack(url)}|Open in Countersign>` },
          ],
        },
      ],
    });
  },

  ntfy: ({ headline, detail, url }) => ({
    headers: { "content-type": "text/plain; charset=utf-8", title: encodeHeader(headline), click: url },
    body: detail,
  }),
};
