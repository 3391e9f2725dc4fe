import type { Command } from "commander";
import { replay } from "../../analysis/replay/command.ts";
import { listsOfColumns } from "../../engine/lists.ts";
import { framesCsv } from "../../report/csv.ts";
import { describeRunError } from "../../report/errors.ts";
import { runRequest } from "../../request/command.ts";
import { addCommand, type BatchFlags, givenValue, requestIn } from "../flags.ts";
import { withSurface } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { filesOf, loadAll } from "../scenarios.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

async function act(name: string, flags: BatchFlags & { csv?: string }): Promise<void> {
  const request = requestIn(replay, flags);
  const [[loaded], { replayReport }, { oddsCsv, oddsErrors }] = await Promise.all([
    loadAll([name], flags),
    import("../../analysis/replay/report.ts"),
    import("../../analysis/replay/odds-report.ts"),
  ]);
  const played = await withOptionalOutput(flags.csv, filesOf([loaded]), async (write) => {
    const { result } = await withSurface(flags, loaded.name, (surface) =>
      runRequest(replay, [loaded], request, surface),
    );
    await write?.(result.odds || result.whatIf ? oddsCsv(result) : framesCsv(result));
    return result;
  });

  const errors = oddsErrors(played);
  if (played.error || errors.length > 0) process.exitCode = ExitCode.Failed;
  for (const error of errors) process.stderr.write(`Among the forks, ${describeRunError(error)}\n`);
  if (flags.json) return printJson(played);
  const [{ model, document, language }, { why }] = [loaded, request];
  const passages = why === undefined ? model.chronicle?.(document, played, language) : undefined;
  print(replayReport(played, { paint, tickName: model.tickName, why, passages, lists: listsOfColumns(loaded) }));
}

export function addReplay(program: Command): void {
  addCommand(program, replay)
    .option("--csv <file>", "write one row for each tick; with odds, for each checkpoint and ending", givenValue)
    .action(act);
}
