import type { Kind } from "@/lib/reviews/kinds/kind";
import { type Draft, issueOf, markerLine } from "./draft";

export const issueDraft: Kind<Draft> = {
  revisable: true,
  title: ({ fields }) => fields.title,
  markdown(draft) {
    const { title, body } = issueOf(draft);
    return `# ${title}\n\nFor ${draft.repository ?? "a repository that is still to be chosen"}\n\n${body.slice(0, -markerLine(draft).length)}`;
  },
  instruction: (decision, who) =>
    decision === "approved"
      ? `${who} confirmed the issue. Countersign or a person submits it: do not open it yourself.`
      : `${who} discarded the issue draft. Do not open the issue yourself.`,
};
