import type { Command } from "commander";
import { load } from "../../engine/load.ts";
import { openImporter } from "../../models/index.ts";
import { readLayer } from "../../scenario/layer.ts";
import { locate } from "../../scenario/locate.ts";
import { InputError, printable } from "../../scenario/problem.ts";
import { isUneditedImport, withChecksum } from "../authorship.ts";
import { checkTomlName, STDOUT } from "../destinations.ts";
import { sources } from "../files.ts";
import { givenValue } from "../flags.ts";
import { withOutput } from "../output.ts";
import { print, printJson } from "../terminal.ts";

async function importFile(file: string, { out, json }: { out?: string; json?: boolean }): Promise<void> {
  checkTomlName(out, "a scenario");
  const text = await sources.readFile(file).catch((error: Error) => {
    throw new InputError({ message: `cannot read ${file}: ${error.message}` });
  });
  const layer = await readLayer(file, text);
  const imported = (await openImporter())(layer.data);
  if ("findings" in imported) throw new InputError(await locate(imported.findings, [layer]));

  const { dropped, changed, summary } = imported;
  const toml = withChecksum(imported.toml);
  // A very large file can convert to more than a scenario may hold.
  await load({ name: "the converted scenario", text: toml }, sources);
  if (out !== undefined) {
    const isOwn = (old: string): boolean => isUneditedImport(old) || old === imported.toml;
    await withOutput(out, [file], (write) => write(toml), isOwn);
    if (out !== STDOUT) process.stderr.write(`Wrote ${printable(out)}.\n`);
  }
  if (json) printJson({ dropped, changed, toml });
  else print(out === undefined ? toml.trimEnd() : summary.join("\n"));
}

export function addImport(program: Command): void {
  program
    .command("import <file>")
    .description("convert a Faultline scenario, and list what it drops")
    .option("--out <file>", "write the scenario here instead of printing it", givenValue)
    .option("--json", "print JSON")
    .action(importFile);
}
