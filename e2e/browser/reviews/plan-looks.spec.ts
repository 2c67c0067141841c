import { expect, PHONE, test } from "../../support/browser";
import { submit } from "../../support/review-page";

const DIAGRAMS = [
  "flowchart LR\n subgraph Shop\n A[Cart] -->|pays| B[Till]\n end\n style B fill:#ffd",
  "sequenceDiagram\n Cart->>Till: pays\n Note over Till: slow",
  "erDiagram\n CART ||--o{ ITEM : holds\n ITEM {\n string name\n }",
  "classDiagram\n Till <|-- Cart\n Cart : +total()",
  "stateDiagram-v2\n [*] --> Open\n state Open {\n Empty --> Full\n }",
  "---\nconfig:\n  theme: dark\n---\nflowchart LR\n A[Cart] -->|pays| B[Till]",
];

/** Runs in the page. The labels of a picture whose colour is close to that of what lies under them. */
function faintLabelsOf({ src }: HTMLImageElement) {
  const frame = document.body.appendChild(document.createElement("div"));
  frame.style.cssText = "position:fixed;inset:0;z-index:99";
  frame.innerHTML = decodeURIComponent(src.slice(src.indexOf(",") + 1));
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  /** Of these elements' fills, painted in order on white. */
  function lightnessOf(elements: Element[]) {
    for (const fill of ["white", ...elements.map((element) => getComputedStyle(element).fill)]) {
      canvas.fillStyle = fill === "none" ? "transparent" : fill;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
    return (red + green + blue) / 765;
  }
  const labels = [...frame.querySelectorAll("text")].filter(({ textContent }) => textContent.trim());
  const faint = labels.filter((label) => {
    const { x, y, width, height } = label.getBoundingClientRect();
    const under = document
      .elementsFromPoint(x + width / 2, y + height / 2)
      .filter((each) => each instanceof SVGGeometryElement && frame.contains(each));
    return Math.abs(lightnessOf([label]) - lightnessOf(under.toReversed())) < 0.4;
  });
  frame.remove();
  return labels.length > 0 ? faint.map(({ textContent }) => textContent) : null;
}

test("diagrams can be read on a dark page", async ({ team, open }) => {
  const plan = DIAGRAMS.map((source) => `\`\`\`mermaid\n${source}\n\`\`\``).join("\n\n");
  const page = await open(team.owner, (await submit(team, `# Shop\n\n${plan}`)).path, { colorScheme: "dark" });
  for (const at of DIAGRAMS.keys()) {
    const figure = page.locator(".md-diagram").nth(at);
    await figure.scrollIntoViewIfNeeded();
    await expect(figure.getByRole("img")).toHaveCSS("filter", /invert/);
    expect(await figure.getByRole("img").evaluate(faintLabelsOf)).toEqual([]);
  }
});

test("on a phone a wide table keeps its rows low, and Changes shows a ticked box", async ({ team, open }) => {
  const note = "Keep the counters for an hour, and then ask the service again. ".repeat(3);
  const plan = (box: string) =>
    `# Limits\n\n- [${box}] Count requests\n\n| File | Kind | Owner | Size | Note |\n|-|-|-|-|-|\n| cart | new | shop | small | ${note} |`;
  const page = await open(team.owner, (await submit(team, plan(" "))).path, PHONE);
  expect((await page.locator(".md tbody tr").boundingBox()).height).toBeLessThan(150);

  await submit(team, plan("x"));
  const [old, now] = [page.locator(".md del input"), page.locator(".md ins input")];
  await expect(now).toBeChecked();
  await expect(now).toHaveCSS("outline-style", "solid");
  const { x, width } = await old.boundingBox();
  expect((await now.boundingBox()).x).toBeGreaterThan(x + width);
});
