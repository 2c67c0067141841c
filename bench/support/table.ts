export interface Figure {
  name: string;
  value: number;
  /** "ms" unless given. */
  unit?: string;
  /** The same wait with less data. */
  small?: number;
  /** With `small`, the most that `value` may be of it. */
  mostGrowth?: number;
  atMost?: number;
  atLeast?: number;
  note?: string;
}

const rounded = (value: number) =>
  (value >= 100 ? Math.round(value) : Number(value.toPrecision(2))).toLocaleString("en");

const isMissed = ({ value, small, mostGrowth, atMost, atLeast }: Figure) =>
  value > atMost || value < atLeast || value / small > mostGrowth;

function cellOf(figure: Figure) {
  const { value, small, unit = "ms", atMost, atLeast } = figure;
  const limit = atMost ?? atLeast;
  const ratios = [small && `×${(value / small).toFixed(1)}`, limit && `${(value / limit).toFixed(2)} of target`];
  const measured = `${small ? `${rounded(small)} → ` : ""}${rounded(value)} ${unit}`.trim();
  const text = ratios.some(Boolean) ? `${measured} (${ratios.filter(Boolean).join(", ")})` : measured;
  return isMissed(figure) ? `**${text} MISSED**` : text;
}

const targetOf = ({ atMost, atLeast, mostGrowth }: Figure) =>
  [atMost >= 0 && `≤ ${rounded(atMost)}`, atLeast >= 0 && `≥ ${rounded(atLeast)}`, mostGrowth && `≤ ×${mostGrowth}`]
    .filter(Boolean)
    .join(", ");

const lineOf = (cells: string[]) => `| ${cells.join(" | ")} |`;

/** Markdown: a table for each row, with a column for each database. */
export function createTable(rows: string[], databases: string[]) {
  const added: { row: string; database: string; figure: Figure }[] = [];

  function tableOf(row: string) {
    const columns = databases.map((database) =>
      added.filter((each) => each.row === row && each.database === database).map(({ figure }) => figure),
    );
    const lines = [...new Set(columns.flat().map(({ name }) => name))].map((name) => {
      const figures = columns.map((column) => column.find((figure) => figure.name === name));
      const merged = (read) => [...new Set(figures.filter(Boolean).map(read))].filter(Boolean).join(" / ");
      const cells = figures.map((figure) => (figure ? cellOf(figure) : "–"));
      return lineOf([name, ...cells, merged(targetOf), merged(({ note }) => note)]);
    });
    const headings = [`\`${row}\``, ...databases, "target", "note"];
    return [lineOf(headings), lineOf(headings.map(() => "---")), ...lines].join("\n");
  }

  return {
    /** Gives a line that shows the progress. */
    add(row: string, database: string, figure: Figure) {
      added.push({ row, database, figure });
      return [figure.name, cellOf(figure), figure.note].filter(Boolean).join("   ");
    },
    text() {
      const judged = added.filter(({ figure }) => targetOf(figure));
      const missed = judged.filter(({ figure }) => isMissed(figure));
      const misses = missed.map(({ row, database, figure }) => `- ${row}, ${database}: ${figure.name}`);
      const summary = [`${missed.length} of ${judged.length} targets missed.`, ...misses].join("\n");
      return [...rows.map(tableOf), summary].join("\n\n");
    },
  };
}
