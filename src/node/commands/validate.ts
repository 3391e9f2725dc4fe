import type { Command } from "commander";
import { InputError, printable } from "../../scenario/problem.ts";
import { loadAll, type ScenarioFlags, withScenarioFlags } from "../flags.ts";
import { print, printJson } from "../terminal.ts";

async function validate(names: string[], flags: ScenarioFlags): Promise<void> {
  const scenarios = await loadAll(names, flags).catch((error) => {
    if (flags.json && error instanceof InputError) printJson({ valid: false, errors: error.problems, warnings: [] });
    throw error;
  });
  if (flags.json) printJson({ valid: true, errors: [], warnings: scenarios.flatMap((scenario) => scenario.warnings) });
  else for (const { source } of scenarios) print(`${printable(source)} is valid.`);
}

export function addValidate(program: Command): void {
  withScenarioFlags(
    program.command("validate <scenario...>").description("report a scenario's errors without running it"),
  ).action(validate);
}
