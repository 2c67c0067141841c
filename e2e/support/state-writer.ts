// One of several processes that update a state file. Arguments: the worktree, its own name, and how many updates.
import { updateState } from "../../src/connector/state-files/workbench/files";

const [root, name, count] = process.argv.slice(2);
for (let index = 0; index < Number(count); index++) {
  await updateState(root, { append: { touched_files: [`${name}/${index}`] } });
  process.stdout.write(`${name}/${index}\n`);
}
