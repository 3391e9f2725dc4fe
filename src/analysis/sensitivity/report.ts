import { clamp } from "../../common/numbers.ts";
import { tableCsv } from "../../report/csv.ts";
import { digitsFor, type Format, figure, figuresTo, OPEN, reachOf } from "../../report/digits.ts";
import { alerts } from "../../report/errors.ts";
import { andMore, counted, headedTable, type Paint, sections, signed, span, wrapped } from "../../report/layout.ts";
import type { Output } from "../../report/output.ts";
import type { Outcome } from "../../request/command.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { type Estimate, estimateOf, intervalOf, Z_95 } from "../../stats/intervals.ts";
import type { Correlations } from "./correlations.ts";
import type { Indices } from "./indices.ts";
import type { Ranked } from "./ranking.ts";
import type { Sensitivity } from "./sensitivity.ts";
import type { Varied } from "./vary-all.ts";

const MAX_ROWS = 25;
/** Inputs that are within noise fill the table up to this many rows. */
const FEWEST_ROWS = 10;
const ARM = 12;

const MAX_PLACES = 8;
/** Of the numbers that were left out for one reason. */
const MAX_NAMED = 12;

/** For a correlation or an index: at least so many decimals, and as many as show how far its interval reaches. */
export function placesWithin(found: Estimate, least: number): number {
  return clamp(digitsFor(1, reachOf(found.value, found) || 1) - 1, least, MAX_PLACES);
}

const correlationFormat = (found: Estimate): Format => {
  return (value) => signed(value, (size) => (Number.isFinite(size) ? size.toFixed(placesWithin(found, 2)) : OPEN));
};

const indexFormat = (found: Estimate): Format => {
  return (value) => value.toFixed(placesWithin(found, 3)).replace(/^-(?=0\.0+$)/, "");
};

/** With the digits that its standard error calls for. */
export function meanText({ output, verdict }: Sensitivity): string {
  const { n, mean, sd } = output as NonNullable<Sensitivity["output"]>;
  return figuresTo(verdict === "no variation" ? 0 : (Z_95 * sd) / Math.sqrt(n) / 10)(mean);
}

export function sensitivityReport(result: Sensitivity, paint: Paint): string {
  const { scenario, metric, runs, totalRuns, seed, output, verdict } = result;
  const name = printable(metric);
  const size = totalRuns > runs ? `${totalRuns / runs} batches of ${counted(runs, "run")}` : counted(runs, "run");
  const heading = [
    `${paint.bold(printable(scenario.name))}: what drives ${paint.bold(name)}, over ${size}, seed ${printable(seed)}`,
    describeVaried(result),
  ];
  const notes = alerts(result, paint);
  const head = heading.filter(Boolean).join("\n");
  if (!output) return sections(head, `No values: ${name} is missing in every run.`, notes);
  if (verdict === "no variation") {
    const flat = `${name} shows no variation: it is ${meanText(result)} in every run, so there is nothing to rank.`;
    return sections(head, flat, notes);
  }
  return sections(
    `${head}\nIts mean is ${meanText(result)}, and its standard deviation ${figure(output.sd)}.`,
    result.method === "sobol" ? indexTable(result.inputs, paint) : tornado(result.inputs, paint),
    reading(result, paint),
    notes,
  );
}

function describeVaried({ varied }: Sensitivity): string {
  if (!varied) return "";
  const line = `Varied ${counted(varied.count, "number")} by up to ${figure(100 * varied.share)}% either way.`;
  const skipped = Object.entries(varied.skipped).map(([table, count]) => `${table} (${grouped(count)})`);
  return [
    skipped.length > 0 ? `${line} These hold too many, unless named with --only:\n${wrapped(skipped)}` : line,
    ...describeLeftOut(varied).map(({ reason, names }) => `${reason}:\n${wrapped(names.map(printable))}`),
  ].join("\n");
}

/** Each reason that kept numbers from varying, with the first of their paths. */
export function describeLeftOut({ leftOut }: Varied): { reason: string; names: string[] }[] {
  const reasons: [paths: string[], noun: string, why: string][] = [
    [leftOut.flags, "flag", "which another value would break"],
    [leftOut.counts, "count", "too small for this share to change"],
    [leftOut.zeros, "zero", "which no share moves"],
  ];
  return reasons
    .filter(([paths]) => paths.length > 0)
    .map(([paths, noun, why]) => {
      const more = paths.length - MAX_NAMED;
      return {
        reason: `Left out ${counted(paths.length, noun)}, ${why}`,
        names: more > 1 ? [...paths.slice(0, MAX_NAMED), `and ${grouped(more)} more`] : paths,
      };
    });
}

function rankedTable<Input extends Ranked>(
  inputs: readonly Input[],
  headings: string[],
  cells: (input: Input) => string[],
  paint: Paint,
): string {
  const shown = inputs.filter(({ rank }, index) => rank !== null || index < FEWEST_ROWS).slice(0, MAX_ROWS);
  const rows = shown.map((input) => {
    const isShared = inputs.some((other) => other !== input && other.rank === input.rank);
    return [input.rank === null ? "noise" : `${isShared ? "=" : ""}${input.rank}`, input.path, ...cells(input)];
  });
  const [heading, ...lines] = headedTable(
    [["Rank", "Input", ...headings], ...rows],
    `rl${"r".repeat(headings.length - 1)}l`,
    paint,
  ).split("\n");
  const painted = lines.map((line, row) => (shown[row].rank ? line.replace(/[▐█▌░]+/g, paint.cyan) : paint.dim(line)));
  const rest = inputs.filter((input) => !shown.includes(input));
  return [heading, ...painted].join("\n") + andMore(rest.length, rest.some(({ rank }) => rank) ? "" : " within noise");
}

function tornado(inputs: readonly (Ranked & Correlations)[], paint: Paint): string {
  // The strongest fills its arm, unless it is so weak that a full arm would mislead.
  const longest = Math.max(0.25, ...inputs.map(({ spearman }) => Math.abs(spearman ?? 0)));
  const bar = (value: number): string => {
    const halves = Math.round((2 * ARM * Math.abs(value)) / longest);
    const [whole, hasHalf] = ["█".repeat(halves >> 1), halves % 2 === 1];
    if (value < 0) return `${(hasHalf ? `▐${whole}` : whole).padStart(ARM)}│`;
    return `${" ".repeat(ARM)}│${whole}${hasHalf ? "▌" : ""}`;
  };
  return rankedTable(
    inputs,
    ["Pearson", "Spearman", "95% interval", `${"lowers it ".padStart(ARM)}│ raises it`],
    (input) => {
      const pearson = estimateOf(input.pearson, input.pearsonLow, input.pearsonHigh);
      const spearman = estimateOf(input.spearman, input.spearmanLow, input.spearmanHigh);
      const linear = pearson ? correlationFormat(pearson)(pearson.value) : "";
      if (!spearman) return [linear, "", "no variation", bar(0)];
      const format = correlationFormat(spearman);
      return [linear, format(spearman.value), span(spearman.low, spearman.high, format), bar(spearman.value)];
    },
    paint,
  );
}

function indexTable(inputs: readonly (Ranked & Indices)[], paint: Paint): string {
  const length = (share: number): number => Math.round(2 * ARM * clamp(share, 0, 1));
  const cells = (value: number, low: number | null, high: number | null): string[] => {
    const found = { value, ...intervalOf({ low, high }) };
    return [indexFormat(found)(value), span(found.low, found.high, indexFormat(found))];
  };
  return rankedTable(
    inputs,
    ["Alone", "95% interval", "In all", "95% interval", "█ alone  ░ with others"],
    ({ first, firstLow, firstHigh, total, totalLow, totalHigh }) => {
      if (first === null || total === null) return ["", "too few values"];
      const bar = "█".repeat(length(Math.min(first, total))).padEnd(length(total), "░");
      return [...cells(first, firstLow, firstHigh), ...cells(total, totalLow, totalHigh), bar];
    },
    paint,
  );
}

function reading({ method, inputs, verdict }: Sensitivity, paint: Paint): string {
  const ranks = inputs.flatMap(({ rank }) => rank ?? []);
  const notes = [
    new Set(ranks).size < ranks.length && "Inputs marked = share a rank: their order is within noise.",
    ranks.length > 0 &&
      ranks.length < inputs.length &&
      (method === "sobol"
        ? "Those marked noise may have no effect at all."
        : `Those marked noise could be chance, among ${inputs.length} inputs.`),
    method === "sobol"
      ? "Alone is the first-order index and In all the total: shares of the variance. luck is every other draw."
      : "A correlation sees only a steady rise or fall. --method sobol also finds peaks and interactions.",
  ];
  const lines = notes.filter((note) => note !== false).map(paint.dim);
  if (verdict === "within noise")
    lines.unshift(paint.yellow("This ranking is within noise: no input stands out from chance. Try more runs."));
  return lines.join("\n");
}

export function sensitivityCsv({ method, inputs }: Sensitivity): string {
  const names = method === "sobol" ? ["first", "total"] : ["pearson", "spearman"];
  const heading = ["path", ...names.flatMap((name) => [name, `${name}_low`, `${name}_high`]), "rank", "draw"];
  // An input's fields are in this order too.
  return tableCsv([heading, ...inputs.map((input) => Object.values(input))]);
}

export const output: Output<unknown, Outcome<Sensitivity>> = {
  text: ({ result }, _request, { paint }) => sensitivityReport(result, paint),
  csv: ({ result }) => sensitivityCsv(result),
  errors: ({ result }) => result.errors,
};
