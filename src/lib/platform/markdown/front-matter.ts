// The summary's words come from CSS, so that they are no part of the document's text.
const FRONT_MATTER = /<figure class="md-front-matter">.*?<\/figure>/s;

/** Folds a rendered document's front matter, unless it holds something that had to be revealed. */
export const foldFrontMatter = (html: string) =>
  html.replace(FRONT_MATTER, (figure) =>
    figure.includes("<mark ")
      ? figure
      : `<details class="md-fold md-metadata"><summary aria-label="Front matter"></summary>${figure}</details>`,
  );

/** For a still picture of the document, in which a fold cannot be opened. */
export const withoutFolded = (html: string) =>
  html.replace(/(?<=aria-label="Front matter"><\/summary>).*?<\/figure>/s, "");
