import type { Command as Commander } from "commander";
import { solve } from "../../analysis/solve/command.ts";
import { runRequest } from "../../request/command.ts";
import { InputError } from "../../scenario/problem.ts";
import { addCommand, type BatchFlags, givenValue, requestIn } from "../flags.ts";
import { withSurface } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { filesOf, loadAll } from "../scenarios.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

export function addSolve(program: Commander): void {
  addCommand(program, solve)
    .option("--csv <file>", "write what each perfect player does in each state", givenValue)
    .action(act);
}

async function act(this: Commander): Promise<void> {
  const flags = this.opts<BatchFlags & { csv?: string }>();
  const request = requestIn(solve, flags);
  const [scenarios, { solveReport, strategyCsv }] = await Promise.all([
    loadAll(this.args, flags, solve),
    import("../../analysis/solve/report.ts"),
  ]);
  if (flags.csv !== undefined && !scenarios[0].compiled.players.some(({ policy }) => policy === "perfect"))
    throw new InputError({ key: "--csv", message: 'it holds perfect play; give a player policy = "perfect"' });
  const { result, tickName } = await withOptionalOutput(flags.csv, filesOf(scenarios), async (write) => {
    const found = await withSurface(flags, scenarios[0].name, (surface) =>
      runRequest(solve, scenarios, request, { ...surface, withTable: write !== undefined }),
    );
    if (write && found.table) for (const rows of strategyCsv(found.table)) await write(rows);
    return found;
  });
  if (result.errors.length > 0) process.exitCode = ExitCode.Failed;
  if (flags.json) printJson(result);
  else print(solveReport(result, tickName, paint));
}
