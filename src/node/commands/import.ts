import type { Command } from "commander";
import { runBatch, seedOf } from "../../batch/run.ts";
import { type Loaded, load } from "../../engine/load.ts";
import { openImporter } from "../../models/index.ts";
import { readLayer } from "../../scenario/layer.ts";
import { locate } from "../../scenario/locate.ts";
import { InputError, printable } from "../../scenario/problem.ts";
import { isUneditedImport, withChecksum } from "../authorship.ts";
import { checkTomlName, STDOUT } from "../destinations.ts";
import { sources } from "../files.ts";
import { givenValue } from "../flags.ts";
import { withSurface } from "../host.ts";
import { withOutput } from "../output.ts";
import { print, printJson } from "../terminal.ts";

const TRIAL_RUNS = 200;
/** About a second's work. A war too large for ten runs in that is not tried. */
const TRIAL_STEPS = 1e9;
const MIN_TRIAL_RUNS = 10;

/** A victory can be out of reach for reasons that no reading of the file shows, so the converted war is played. */
async function tryOut(loaded: Loaded): Promise<string[]> {
  const runs = Math.min(TRIAL_RUNS, Math.floor(TRIAL_STEPS / loaded.compiled.stepsPerRun));
  if (runs < MIN_TRIAL_RUNS) return [];
  const plan = { runs, seed: seedOf(loaded), jobs: 1 };
  const { endings } = await withSurface({}, "trial runs", ({ host }) => runBatch(host, loaded, plan));
  const isUndecided = endings.timeout.count === runs;
  return isUndecided ? [`No victory was reached in ${runs} trial runs: every one timed out.`] : [];
}

async function importFile(file: string, { out, json }: { out?: string; json?: boolean }): Promise<void> {
  checkTomlName(out, "a scenario");
  const text = await sources.readFile(file).catch((error: Error) => {
    throw new InputError({ message: `cannot read ${file}: ${error.message}` });
  });
  const layer = await readLayer(file, text);
  const imported = (await openImporter())(layer.data);
  if ("findings" in imported) throw new InputError(await locate(imported.findings, [layer]));

  const { dropped, decisive, changed, summary } = imported;
  const toml = withChecksum(imported.toml);
  // A very large file can convert to more than a scenario may hold.
  const trial = await tryOut(await load({ name: "the converted scenario", text: toml }, sources));
  if (out !== undefined) {
    const isOwn = (old: string): boolean => isUneditedImport(old) || old === imported.toml;
    await withOutput(out, [file], (write) => write(toml), isOwn);
    if (out !== STDOUT) process.stderr.write(`Wrote ${printable(out)}.\n`);
  }
  if (json) return printJson({ warnings: [...trial, ...imported.warnings], decisive, dropped, changed, toml });
  if (out !== undefined) return print([...trial, ...summary].join("\n"));
  print(toml.trimEnd());
  for (const warning of [...trial, ...imported.warnings]) process.stderr.write(`${printable(warning)}\n`);
}

export function addImport(program: Command): void {
  program
    .command("import <file>")
    .description("convert a Faultline scenario, and list what it drops")
    .option("--out <file>", "write the scenario here instead of printing it", givenValue)
    .option("--json", "print JSON")
    .action(importFile);
}
