import type { Command } from "commander";
import { interruptible } from "../../common/interruptible.ts";
import type { Loaded } from "../../engine/load.ts";
import { oversightsOf } from "../../rules/oversights.ts";
import { missingTranslations } from "../../rules/translations.ts";
import { locate } from "../../scenario/locate.ts";
import { describeProblem, InputError, type Problem, printable } from "../../scenario/problem.ts";
import { type ScenarioFlags, withScenarioFlags } from "../flags.ts";
import { loadAll } from "../scenarios.ts";
import { ExitCode, print, printJson } from "../terminal.ts";

async function review({ document, compiled, model, layers }: Loaded): Promise<Problem[]> {
  const findings = await interruptible(() => [
    ...oversightsOf(document, compiled),
    ...missingTranslations(document, model.schema),
  ]);
  return locate(findings, layers);
}

async function validate(names: string[], flags: ScenarioFlags & { strict?: boolean }): Promise<void> {
  const scenarios = await loadAll(names, flags).catch((error) => {
    if (flags.json && error instanceof InputError) printJson({ valid: false, errors: error.problems, warnings: [] });
    throw error;
  });
  const oversights = (await Promise.all(scenarios.map(review))).flat();
  for (const problem of oversights) process.stderr.write(`warning: ${describeProblem(problem)}\n`);

  const warnings = [...scenarios.flatMap((scenario) => scenario.warnings), ...oversights];
  if (flags.strict && warnings.length > 0) process.exitCode = ExitCode.Failed;
  if (flags.json) printJson({ valid: true, errors: [], warnings });
  else for (const { source } of scenarios) print(`${printable(source)} is valid.`);
}

export function addValidate(program: Command): void {
  withScenarioFlags(
    program.command("validate <scenario...>").description("report errors and oversights, without running"),
  )
    .option("--strict", "fail on warnings too")
    .action(validate);
}
