import { type Command, InvalidArgumentError, Option } from "commander";
import { oddsCsv, oddsErrors } from "../../analysis/replay/odds/report.ts";
import { checkedChoice, type ReplayChoice, replayRun } from "../../analysis/replay/replay.ts";
import { replayReport } from "../../analysis/replay/report.ts";
import { MOST_CONTINUATIONS } from "../../batch/continuations.ts";
import { planOf } from "../../lab/options.ts";
import { framesCsv } from "../../report/csv.ts";
import { describeRunError } from "../../report/errors.ts";
import { parseSetting } from "../../scenario/layer.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { type BatchFlags, filesOf, givenValue, loadAll, wholeNumber, withBatchFlags } from "../flags.ts";
import { withHost } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { withProgress } from "../progress.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

function collectChange(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [path, value] = givenValue(text).indexOf("=") > 0 ? parseSetting(text) : [];
  if (path === undefined || typeof value !== "number")
    throw new InvalidArgumentError("Expected path=number, such as params.price=4.");
  return { ...earlier, [path]: value };
}

async function replay(source: string, flags: BatchFlags & ReplayChoice & { csv?: string }): Promise<void> {
  const choice = checkedChoice(flags);
  const [loaded] = await loadAll([source], flags);
  const played = await withOptionalOutput(flags.csv, filesOf([loaded]), async (write) => {
    const traced = await withHost(flags, (host) =>
      withProgress(loaded.name, (onProgress) =>
        replayRun(host, loaded, planOf(loaded, { jobs: flags.jobs, onProgress }), choice),
      ),
    );
    await write?.(traced.odds || traced.whatIf ? oddsCsv(traced) : framesCsv(traced));
    return traced;
  });

  const errors = oddsErrors(played);
  if (played.error || errors.length > 0) process.exitCode = ExitCode.Failed;
  for (const error of errors) process.stderr.write(`Among the forks, ${describeRunError(error)}\n`);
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
    .option("--odds", "add each ending's chance over time, and the turning points")
    .option("--change <path=value>", "add the odds had this been set at --at; repeatable", collectChange)
    .option("--at <tick>", "the tick before which to make the change (default: 0)", wholeNumber(0, LIMITS.ticks))
    .option("--forks <n>", "continuations from each state (default: 500)", wholeNumber(1, MOST_CONTINUATIONS))
    .option("--csv <file>", "write one row for each tick; with odds, for each checkpoint and ending", givenValue)
    .action(replay);
}
