import { randomInt } from "node:crypto";
import fc from "fast-check";

/** Fresh on each run, so that nothing can be tuned to the inputs. */
export const SEED = Number(process.env.BENCH_SEED ?? randomInt(1e9));

let draws = 0;

export const listOf = <Item>(length: number, item: (index: number) => Item) =>
  Array.from({ length }, (_, index) => item(index));

export const words = (count: number) =>
  fc.sample(fc.lorem({ maxCount: 1 }), { numRuns: count, seed: SEED + draws++ }).join(" ");

/** A plan of about `bytes`, with the parts that real ones have. */
export function planOf(title: string, bytes: number) {
  let plan = `# ${title}\n\n`;
  for (let step = 1; plan.length < bytes; step++) {
    const file = `src/${words(2).replace(" ", "/")}.ts`;
    plan += `## ${step}. ${words(4)}\n\n${words(45)}.\n\n- [ ] Change \`${file}\`: ${words(8)}\n- [ ] ${words(10)}\n\n`;
    plan +=
      step % 2
        ? `\`\`\`ts\nexport const ${words(1)} = "${words(5)}";\n\`\`\`\n\n`
        : `| Before | After |\n|---|---|\n| ${words(4)} | ${words(4)} |\n\n`;
  }
  return `${plan}## Verification\n\nRun \`npm test\`.\n`;
}

/** Runs `make` for each index, a few at a time. */
export async function inBulk(count: number, make: (index: number) => Promise<unknown>, atOnce = 8) {
  let next = 0;
  const work = async () => {
    while (next < count) await make(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, work));
}
