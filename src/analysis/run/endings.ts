// The two views of how runs end: rates with their time bands, and a histogram for each ending.

import type { EndingResult, Result } from "../../batch/result.ts";
import { clamp } from "../../common/numbers.ts";
import { figuresOfSpread, percentsWithin } from "../../report/digits.ts";
import { capitalised, headedTable, type Paint, span } from "../../report/layout.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";

const LEVELS = "▁▂▃▄▅▆▇█";
const HISTOGRAM_WIDTH = 72;

function byRate({ endings }: Result): [string, EndingResult][] {
  return Object.entries(endings).sort(([, a], [, b]) => b.count - a.count);
}

export function endingsTable(result: Result, tickName: string, paint: Paint): string {
  const rows = byRate(result).map(([id, { count, rate, low, high, ticks, winner }]) => [
    winner ? `${id} (${printable(winner)})` : id,
    grouped(count),
    percentsWithin({ low, high })(rate),
    span(low, high, percentsWithin({ low, high })),
    ...(ticks ? [ticks.p10, ticks.p25, ticks.p50, ticks.p75, ticks.p90].map(figuresOfSpread(ticks)) : []),
  ]);
  const heading = [
    "Ending",
    "Runs",
    "Rate",
    "95% interval",
    `${capitalised(tickName)}s: p10`,
    "p25",
    "p50",
    "p75",
    "p90",
  ];
  return headedTable([heading, ...rows], "lrrrrrrrr", paint);
}

/** Each row has its own scale, so that a rare ending's shape shows too. */
export function histogram(result: Result, tickName: string, paint: Paint): string {
  const { from, width, counts } = result.histogram;
  const ids = byRate(result).flatMap(([id]) => (counts[id].some((count) => count > 0) ? [id] : []));
  const bins = counts[ids[0]].length;
  const cell = clamp(Math.floor(HISTOGRAM_WIDTH / bins), 1, 4);
  const margin = Math.max(...ids.map((id) => id.length)) + 2;

  const rows = ids.map((id) => {
    const peak = Math.max(...counts[id]);
    const bars = counts[id].map((count) =>
      (count === 0 ? " " : LEVELS[Math.ceil((LEVELS.length * count) / peak) - 1]).repeat(cell),
    );
    return `${id.padEnd(margin)}${paint.cyan(bars.join(""))}  ${paint.dim(`peak ${grouped(peak)}`)}`;
  });

  const binsApart = Math.ceil((`${from + bins * width}`.length + 3) / cell / 5) * 5;
  const labels = Array.from({ length: Math.ceil(bins / binsApart) }, (_, index) =>
    `|${from + index * binsApart * width}`.padEnd(binsApart * cell),
  );
  const title = `${capitalised(tickName)}s until each ending${width > 1 ? `, in bins of ${width}` : ""}`;
  return [paint.bold(title), ...rows, paint.dim(" ".repeat(margin) + labels.join("").trimEnd())].join("\n");
}
