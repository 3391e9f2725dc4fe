import type { Command } from "commander";
import { interruptible } from "../../common/interruptible.ts";
import { labelOf, withEachVariant } from "../../engine/each-variant.ts";
import type { Loaded } from "../../engine/load.ts";
import { oversightsOf } from "../../rules/oversights.ts";
import { missingTranslations } from "../../rules/translations.ts";
import { locate } from "../../scenario/locate.ts";
import { describeProblem, InputError, type Problem, printable } from "../../scenario/problem.ts";
import { type ScenarioFlags, withScenarioFlags } from "../flags.ts";
import { loadAll, printWarnings } from "../scenarios.ts";
import { ExitCode, print, printJson } from "../terminal.ts";

async function review({ document, compiled, model, layers }: Loaded): Promise<Problem[]> {
  const findings = await interruptible(() => [
    ...oversightsOf(document, compiled),
    ...missingTranslations(document, model.schema),
  ]);
  return locate(findings, layers);
}

/** Of a scenario and its variants. What any one of them puts to use is no oversight in their shared text. */
function standing(reviews: readonly Problem[][]): Problem[] {
  const found = reviews.map((problems) => new Set(problems.map(describeProblem)));
  const stands = (problem: Problem): boolean =>
    problem.key?.startsWith("variants.") || found.every((texts) => texts.has(describeProblem(problem)));
  return [
    ...new Map(
      reviews
        .flat()
        .filter(stands)
        .map((problem) => [describeProblem(problem), problem]),
    ).values(),
  ];
}

async function validate(names: string[], flags: ScenarioFlags & { strict?: boolean }): Promise<void> {
  const {
    given,
    scenarios,
    warnings: ofVariants,
  } = await loadAll(names, flags)
    .then(async (loaded) => ({ given: loaded, ...(await withEachVariant(loaded)) }))
    .catch((error) => {
      if (flags.json && error instanceof InputError) printJson({ valid: false, errors: error.problems, warnings: [] });
      throw error;
    });
  const reviews = await Promise.all(scenarios.map(review));
  const oversights = given.flatMap(({ source }) =>
    standing(reviews.filter((_, at) => scenarios[at].source === source)),
  );
  printWarnings([...ofVariants, ...oversights]);

  const warnings = [...given.flatMap((scenario) => scenario.warnings), ...ofVariants, ...oversights];
  if (flags.strict && warnings.length > 0) process.exitCode = ExitCode.Failed;
  if (flags.json) printJson({ valid: true, errors: [], warnings });
  else for (const loaded of scenarios) print(`${printable(labelOf(loaded))} is valid.`);
}

export function addValidate(program: Command): void {
  withScenarioFlags(
    program.command("validate <scenario...>").description("report errors and oversights, without running"),
  )
    .option("--strict", "fail on warnings too")
    .action(validate);
}
