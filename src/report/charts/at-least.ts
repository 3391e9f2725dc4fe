// For a metric in whole numbers: the chance of each value or more.
import { listsOfColumns } from "../../engine/lists.ts";
import { grouped } from "../../scenario/limits.ts";
import type { Distribution } from "../../stats/distribution.ts";
import { evenBins } from "../../stats/histogram.ts";
import { wilson } from "../../stats/intervals.ts";
import { percent, percentsWithin } from "../digits.ts";
import type { Subject } from "./chart.ts";
import { distributionOf, type Measure } from "./data/survey.ts";

/** A wider range goes in round steps. */
const MAX_ROWS = 100;

/** Undefined unless it takes several whole values that are amounts. Shares are of the runs that have a value. */
export function atLeastTable(
  { survey, pinned }: Subject,
  measure: Measure,
): { headings: string[]; rows: string[][] } | undefined {
  const [now, was] = [survey, pinned].map((side) => side && distributionOf(side, measure));
  if (!now?.isWhole || !(now.min < now.max) || listsOfColumns(survey.loaded).has(measure.name)) return undefined;
  const { spans } = evenBins(now, MAX_ROWS);
  const reaching = (of: Distribution, value: number): number => of.countIn([{ from: value, to: Infinity }])[0];
  const rows = spans.map(({ from }) => {
    const value = Math.max(Math.ceil(from), now.min);
    const [count, interval] = [reaching(now, value), wilson(reaching(now, value), now.n)];
    const format = percentsWithin(interval);
    const before = was && was.n > 0 ? [percent(reaching(was, value) / was.n)] : [];
    return [grouped(value), format(count / now.n), `${format(interval.low)} to ${format(interval.high)}`, ...before];
  });
  return { headings: ["At least", "Share of runs", "95% interval", "Pinned"].slice(0, rows[0].length), rows };
}
