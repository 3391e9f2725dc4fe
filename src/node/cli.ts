import { Command, CommanderError } from "commander";
import { compare } from "../analysis/compare/command.ts";
import { deck } from "../analysis/deck/command.ts";
import { ladder } from "../analysis/ladder/command.ts";
import { sensitivity } from "../analysis/sensitivity/command.ts";
import { sweep } from "../analysis/sweep/command.ts";
import { own } from "../common/collections.ts";
import { escaped, InputError } from "../scenario/problem.ts";
import { ENGINE_VERSION } from "../version.ts";
import { addCheck } from "./commands/check.ts";
import { addImport } from "./commands/import.ts";
import { addInit } from "./commands/init.ts";
import { addList } from "./commands/list.ts";
import { addReplay } from "./commands/replay.ts";
import { addRun } from "./commands/run.ts";
import { addShow } from "./commands/show.ts";
import { addSolve } from "./commands/solve.ts";
import { study } from "./commands/study.ts";
import { addTune } from "./commands/tune.ts";
import { addUi } from "./commands/ui.ts";
import { addValidate } from "./commands/validate.ts";
import { addWorker } from "./commands/worker.ts";
import { checkOutputsApart } from "./destinations.ts";
import { causeOf } from "./files.ts";
import { stopOnSignals } from "./signals.ts";
import { ExitCode } from "./terminal.ts";

stopOnSignals();

// With nowhere to report it, a lost message must not change the exit code.
process.stderr.on("error", () => {});

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that closes its pipe has seen all that it wants.
  if (error.code === "EPIPE") process.exit();
  process.stderr.write(`cannot write the output: ${causeOf(error)}\n`);
  process.exit(ExitCode.BadInput);
});

/** A queue's URL in the wrong place is quoted back without its password. The examples in our own hints stay whole. */
function complain(text: string): void {
  process.stderr.write(escaped(text.replace(/(?<=(?:redis|valkey)s?:\/\/).*(?<!:PASSWORD)@/gi, "")));
}

const program = new Command("tickwright")
  .description("A what-if lab for tick-based games. A SCENARIO is a preset's name, or a .toml, .json or .yaml file.")
  .addHelpText("after", "\nTo begin:\n  tickwright init world --out game.toml\n  tickwright run game.toml")
  .version(ENGINE_VERSION)
  .configureOutput({ outputError: complain })
  .hook("preAction", (_, command) => checkOutputsApart(command))
  .exitOverride();
const COMMANDS: Record<string, (program: Command) => void> = {
  run: addRun,
  replay: addReplay,
  check: addCheck,
  compare: study(
    compare,
    "ending and metric",
    () => import("../analysis/compare/report.ts"),
    () => import("../analysis/compare/html.ts"),
  ),
  sweep: study(
    sweep,
    "point",
    () => import("../analysis/sweep/report.ts"),
    () => import("../analysis/sweep/html.ts"),
  ),
  sensitivity: study(
    sensitivity,
    "input",
    () => import("../analysis/sensitivity/report.ts"),
    () => import("../analysis/sensitivity/html.ts"),
  ),
  deck: study(deck, "answer", () => import("../analysis/deck/report.ts")),
  ladder: study(
    ladder,
    "policy and option",
    () => import("../analysis/ladder/report.ts"),
    () => import("../analysis/ladder/html.ts"),
  ),
  tune: addTune,
  solve: addSolve,
  validate: addValidate,
  show: addShow,
  list: addList,
  init: addInit,
  import: addImport,
  ui: addUi,
  worker: addWorker,
};
// Only help and a misspelt command need them all.
const named = own(COMMANDS, process.argv[2]);
for (const add of named ? [named] : Object.values(COMMANDS)) add(program);

program.parseAsync().catch((error) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : ExitCode.BadInput;
  } else if (error instanceof InputError) {
    complain(`${error.message}\n`);
    process.exitCode = ExitCode.BadInput;
  } else {
    process.stderr.write(`Tickwright itself has failed, which is a bug:\n${(error as Error).stack}\n`);
    process.exitCode = ExitCode.Crashed;
  }
});
