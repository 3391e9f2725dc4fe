import { sumOf } from "../../common/numbers.ts";
import { tableCsv } from "../../report/csv.ts";
import { figuresTo } from "../../report/digits.ts";
import { describeRunError } from "../../report/errors.ts";
import { noiseNote, paintedGateLine } from "../../report/gates.ts";
import { counted, headedTable, type Paint, sections } from "../../report/layout.ts";
import { printable } from "../../scenario/problem.ts";
import { describeObjective, formerly, noChange } from "./overlay.ts";
import { resolutionOf, type TunedGate, type TuneResult } from "./result.ts";

/** `out` is the file that holds the overlay. Without one, the overlay is shown. */
export function tuneReport(result: TuneResult, paint: Paint, out?: string): string {
  const { scenarios, gates, objective, candidates, runsPlayed, warnings } = result;
  const names =
    scenarios.length > 2 ? counted(scenarios.length, "scenario") : scenarios.map(({ name }) => name).join(" and ");
  return sections(
    `${paint.bold(printable(names))}: tried ${counted(candidates, "candidate")} in ${counted(runsPlayed, "run")}`,
    changesTable(result, paint),
    ...scenarios.map((scenario) => checkedGates(result, scenario, paint)),
    objective !== undefined && paint.bold(describeObjective(objective)),
    warnings.map((warning) => paint.yellow(`Warning: ${printable(warning)}.`)).join("\n"),
    noiseNote(gates, paint),
    out === undefined && result.changes.length > 0 && result.overlay.trimEnd(),
    [verdict(result, paint), out && `Wrote ${printable(out)}. Apply it with --with.`].filter(Boolean).join("\n"),
  );
}

function changesTable(result: TuneResult, paint: Paint): string {
  const { changes } = result;
  if (changes.length === 0) return noChange(result);
  const rows = changes.map((change) => {
    const { path, to, low, high } = change;
    return [
      printable(path),
      formerly(change),
      `${to}`,
      `${low}..${high}`,
      to === low || to === high ? "at its end" : "",
    ];
  });
  return headedTable([["Number", "Was", "Now", "Range", ""], ...rows], "lrrll", paint);
}

function checkedGates(
  { gates, objective }: TuneResult,
  { source, name, seed, checkSeed, runs, errors, ownBatch }: TuneResult["scenarios"][number],
  paint: Paint,
): string {
  const own = gates.filter(({ scenario }) => scenario === source);
  const onlyOwn = ownBatch.unmet.filter(({ id }) => own.some((gate) => gate.id === id && gate.passed));
  const zone = (ends: (number | null)[], show: (end: number) => string): string =>
    ends.map((end) => (end === null ? "" : show(end))).join("..");
  const rows = own.map((gate) => {
    const format = figuresTo(resolutionOf(gate));
    return [
      printable(gate.id),
      ...[gate.before, gate.value].map((value) => (value === null ? "none" : format(value))),
      ...(objective ? [] : [zone([gate.target.min, gate.target.max], format)]),
      zone([gate.min, gate.max], String),
      objective && gate.passed ? paint.green("holds") : standing(gate, paint),
    ];
  });
  return [
    `${printable(name)}, checked on ${counted(runs, "run")} with the fresh seed ${printable(checkSeed)}`,
    own.length > 0
      ? headedTable([["Gate", "Was", "Now", ...(objective ? [] : ["Target"]), "Band", ""], ...rows], "lrrlll", paint)
      : "It has no gates.",
    ...own.filter(({ passed, withinNoise }) => !passed || withinNoise).map((gate) => paintedGateLine(gate, paint)),
    ...errors.map((error) => paint.red(describeRunError(error))),
    ...(onlyOwn.length > 0 ? [`On its own ${counted(ownBatch.runs, "run")} with the seed ${printable(seed)}:`] : []),
    ...onlyOwn.map((gate) => paintedGateLine(gate, paint)),
  ].join("\n");
}

function standing({ passed, onTarget }: TunedGate, paint: Paint): string {
  return onTarget ? paint.green("on target") : passed ? paint.yellow("holds, off target") : paint.red("not met");
}

/** Empty if it passed. */
export function whyUnmet({ gates, objective, scenarios }: TuneResult): string {
  const unmet = scenarios.flatMap(({ source, ownBatch }) => {
    const failing = [...gates.filter(({ scenario, passed }) => scenario === source && !passed), ...ownBatch.unmet];
    return [...new Set(failing.map(({ id }) => (scenarios.length > 1 ? `${id} (${source})` : id)))];
  });
  const errors = sumOf(scenarios, (one) => sumOf(one.errors, ({ count }) => count) || one.ownBatch.errors);
  const causes = [
    unmet.length > 0 && `could not meet ${printable(unmet.join(", "))}`,
    objective?.value === null && `${printable(objective.formula)} has no value`,
    errors > 0 && `${counted(errors, "run")} ended in error`,
  ];
  return causes.filter(Boolean).join(", and ");
}

function verdict(result: TuneResult, paint: Paint): string {
  if (!result.passed) return paint.red(`Failed: ${whyUnmet(result)}.`);
  if (result.gates.length === 0) return "";
  const off = result.gates.filter(({ onTarget }) => !onTarget).length;
  const rest = off > 0 ? `, with ${off} off target` : "";
  return paint.green(`Passed: ${result.gates.length} of ${counted(result.gates.length, "gate")} held${rest}.`);
}

/** One row for each number that changed and for each gate, in each scenario, and one for the objective. */
export function tuneCsv({ changes, gates, objective, scenarios }: TuneResult): string {
  return tableCsv([
    ["kind", "scenario", "name", "before", "after", "low", "high", "min", "max", "passed", "on_target"],
    ...changes.flatMap(({ path, from, beyond, to, low, high }) =>
      scenarios
        .map(({ source }, at) => ["change", source, path, from[at], to, null, null, low, high, null, null])
        .filter((_, at) => !beyond?.includes(at)),
    ),
    ...gates.map(({ scenario, id, before, value, low, high, min, max, passed, onTarget }) => [
      ...["gate", scenario, id, before, value],
      ...[low, high, min, max, `${passed}`, `${onTarget}`],
    ]),
    ...(objective ? [objective] : []).map(({ direction, formula, before, value, low, high }) => [
      ...[direction, null, formula, before, value],
      ...[low, high, null, null, null, null],
    ]),
  ]);
}
