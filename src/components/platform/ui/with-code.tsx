import { Revealed } from "./revealed";

/** Plain text in which backticks mark code. */
export function WithCode({ text }: { text: string }) {
  return text.split(/`([^`\n]+)`/).map((part, index) => {
    const Part = index % 2 ? "code" : "span";
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text have no identity but their order.
      <Part key={index} className={index % 2 ? "code" : undefined}>
        <Revealed text={part} />
      </Part>
    );
  });
}
