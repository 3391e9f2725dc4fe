// Exact figures beside a batch's, as tables.
import type { Result } from "../../batch/result.ts";
import { own } from "../../common/collections.ts";
import { rateRange } from "../../report/charts/text.ts";
import { tableCsv } from "../../report/csv.ts";
import { figure, percentsWithin, statsText } from "../../report/digits.ts";
import { exactFigure, exactRate } from "./report.ts";
import type { Solution } from "./solve.ts";

export interface FigureRows {
  title: string;
  headings: string[];
  rows: string[][];
}

const NONE = "–";
const GROUPS = { metrics: "Metric", inputs: "Uncertain input" } as const;

/** Without a batch, its cells are dashes. */
export function tablesBeside(solution: Solution, sampled: Result | undefined): FigureRows[] {
  const endings = Object.entries(solution.endings).filter(([, { rate, winner }]) => rate > 0 || winner);
  const tables = [
    {
      title: "Endings",
      headings: ["Ending", "Exact", "Sampled", "95% interval"],
      rows: endings.map(([id, { rate }]) => {
        const found = own(sampled?.endings, id);
        return [id, exactRate(rate), ...(found ? [percentsWithin(found)(found.rate), rateRange(found)] : [NONE, NONE])];
      }),
    },
    {
      title: "Perfect players",
      headings: ["Player", "Expected goal"],
      rows: Object.entries(solution.players).map(([id, { goal }]) => [id, exactFigure(goal)]),
    },
    ...(["metrics", "inputs"] as const).map((group) => ({
      title: `${GROUPS[group]}s`,
      headings: [GROUPS[group], "Exact mean", "Sampled", "±95%", "Exact SD", "Sampled SD"],
      rows: Object.entries(solution[group]).map(([name, stats]) => {
        const found = own(sampled?.[group], name);
        const text = found && statsText(found);
        const [mean, sd] = stats ? [stats.mean, stats.sd].map(exactFigure) : [];
        return [name, mean, text?.mean, text?.reach, sd, found && figure(found.sd)].map((cell) => cell ?? NONE);
      }),
    })),
    {
      title: "Gates",
      headings: ["Gate", "Expected", "Exact", "Sampled"],
      rows: solution.gates.map((gate, index) => {
        const verdicts = [gate, sampled?.gates[index]].map((one, side) => {
          if (!one) return NONE;
          const value = one.value === null ? "no value" : (side === 0 ? exactFigure : figure)(one.value);
          return `${value}, ${one.passed ? "holds" : "fails"}`;
        });
        return [gate.id, `${gate.min ?? ""}..${gate.max ?? ""}`, ...verdicts];
      }),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

/** Each ending's rate, each mean and each gate's value. */
export function besideCsv(solution: Solution, sampled: Result | undefined): string {
  return tableCsv([
    ["type", "name", "exact", "sampled", "low", "high"],
    ...Object.entries(solution.endings).map(([id, { rate }]) => {
      const found = own(sampled?.endings, id);
      return ["ending", id, rate, found?.rate, found?.low, found?.high];
    }),
    ...(["metrics", "inputs"] as const).flatMap((group) =>
      Object.entries(solution[group]).map(([name, stats]) => {
        const found = own(sampled?.[group], name);
        return [group.slice(0, -1), name, stats?.mean, found?.mean, found?.low, found?.high];
      }),
    ),
    ...solution.gates.map(({ id, value }, index) => {
      const found = sampled?.gates[index];
      return ["gate", id, value, found?.value, found?.low, found?.high];
    }),
  ]);
}
