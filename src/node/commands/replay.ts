import { type Command, Option } from "commander";
import { type ReplayChoice, replayRun } from "../../analysis/replay.ts";
import { planOf } from "../../lab/options.ts";
import { framesCsv } from "../../report/csv.ts";
import { replayReport } from "../../report/replay.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { type BatchFlags, filesOf, givenValue, loadAll, wholeNumber, withBatchFlags } from "../flags.ts";
import { withHost } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { withProgress } from "../progress.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

async function replay(source: string, flags: BatchFlags & ReplayChoice & { csv?: string }): Promise<void> {
  const [loaded] = await loadAll([source], flags);
  const played = await withOptionalOutput(flags.csv, filesOf([loaded]), async (write) => {
    const traced = await withHost(flags, (host) =>
      withProgress(loaded.name, (onProgress) =>
        replayRun(host, loaded, planOf(loaded, { jobs: flags.jobs, onProgress }), flags),
      ),
    );
    await write?.(framesCsv(traced));
    return traced;
  });

  if (played.error) process.exitCode = ExitCode.Failed;
  if (flags.json) return printJson(played);
  const { model, document, language } = loaded;
  const passages = flags.why === undefined ? model.chronicle?.(document, played, language) : undefined;
  print(replayReport(played, { paint, tickName: model.tickName, why: flags.why, passages }));
}

export function addReplay(program: Command): void {
  withBatchFlags(program.command("replay <scenario>").description("tell the story of one run"))
    .addOption(
      new Option("--run <i>", "the run's number (default: 0)")
        .argParser(wholeNumber(0, LIMITS.runs - 1))
        .conflicts("where"),
    )
    .option("--where <condition>", 'the first run that meets a condition, such as "ticks < 100"', givenValue)
    .option("--why <name>", "show only what changed one value", givenValue)
    .option("--csv <file>", "write one row for each tick", givenValue)
    .action(replay);
}
