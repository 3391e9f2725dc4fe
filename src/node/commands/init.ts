import { existsSync } from "node:fs";
import type { Command } from "commander";
import { MODELS } from "../../models/index.ts";
import { PRESETS } from "../../presets.ts";
import { InputError, printable } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import { withOutput } from "../output.ts";

async function init(model: string, { out }: { out?: string }): Promise<void> {
  const starter = PRESETS.get(`${model}/starter`);
  if (!starter) throw new InputError({ message: unknown("model", model, MODELS.keys()) });
  const text = await starter();
  if (out === undefined) {
    process.stdout.write(text);
    return;
  }
  if (!/\.toml$/i.test(out))
    throw new InputError({ message: `cannot write ${out}: a starter's name must end in .toml` });
  if (existsSync(out)) throw new InputError({ message: `cannot write ${out}: it already exists` });
  await withOutput(out, [], (write) => write(text));
  process.stderr.write(`Wrote ${printable(out)}.\n`);
}

export function addInit(program: Command): void {
  program
    .command("init <model>")
    .description(`print a commented starter scenario for ${[...MODELS.keys()].join(", ")}`)
    .option("--out <file>", "write it to a new file instead")
    .action(init);
}
