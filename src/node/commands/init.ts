import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Command } from "commander";
import { MODELS } from "../../models/index.ts";
import { PRESETS } from "../../presets.ts";
import { InputError, printable } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import { checkTomlName, STDOUT } from "../destinations.ts";
import { givenValue } from "../flags.ts";
import { withOutput } from "../output.ts";

/** Relative where the file's project has the package, so that it holds for all who clone that. Else this very copy. */
function schemaAddress(file: string): string {
  const installed = (createRequire(file).resolve.paths("tickwright") ?? [])
    .filter((modules) => file.startsWith(dirname(modules) + sep))
    .map((modules) => join(modules, "tickwright/dist/schema.json"))
    .find((path) => existsSync(path));
  if (installed)
    return relative(dirname(file), installed)
      .replaceAll(sep, "/")
      .replace(/^(?!\.)/, "./");
  // The bundles of the command line lie in dist/node.
  const own = fileURLToPath(new URL(/* @vite-ignore */ "../schema.json", import.meta.url));
  return /^[\w@+./-]+$/.test(own) ? own : pathToFileURL(own).href;
}

async function init(model: string, { out = STDOUT }: { out?: string }): Promise<void> {
  const starter = PRESETS.get(`${model}/starter`);
  if (!starter) throw new InputError({ message: unknown("model", model, MODELS.keys()) });
  const text = `#:schema ${schemaAddress(resolve(out))}\n\n${await starter()}`;
  if (out === STDOUT) {
    process.stdout.write(text);
    return;
  }
  checkTomlName(out, "a starter");
  if (existsSync(out)) throw new InputError({ message: `cannot write ${out}: it already exists` });
  await withOutput(
    out,
    [],
    (write) => write(text),
    () => false,
  );
  process.stderr.write(`Wrote ${printable(out)}.\n`);
}

export function addInit(program: Command): void {
  program
    .command("init <model>")
    .description(`print a commented starter scenario; the models are ${[...MODELS.keys()].join(", ")}`)
    .option("--out <file>", "write it to a new file instead", givenValue)
    .action(init);
}
