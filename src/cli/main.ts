import { Command } from "commander";

await new Command("countersign").parseAsync();
