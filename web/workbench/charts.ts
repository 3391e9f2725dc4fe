import * as Plot from "@observablehq/plot";
import type { Result } from "../../src/index.ts";
import { capitalised, counted, percent } from "../../src/report/layout.ts";
import { grouped } from "../../src/scenario/limits.ts";
import type { Series } from "./series.ts";

const STYLE = { fontFamily: "inherit", fontSize: "12px" };
const LETTER_PIXELS = 7.5;

const interval = ({ low, high }: Series): string => `${percent(low).slice(0, -1)}–${percent(high)}`;

export function ratesChart(series: Series[], width: number): Element {
  const longest = Math.max(...series.map(({ id }) => id.length));
  const labelPixels = Math.min(longest * LETTER_PIXELS, width / 3.5);
  // On a phone the interval goes under the rate, to leave room for the bars.
  const isNarrow = width < 440;
  const [ratePlace, intervalPlace] = isNarrow
    ? [
        { dx: 87, dy: -7 },
        { dx: 87, dy: 7 },
      ]
    : [{ dx: 56 }, { dx: 143 }];
  const column = { y: "id", frameAnchor: "right", textAnchor: "end" } as const;
  return Plot.plot({
    width,
    height: 40 + (isNarrow ? 38 : 32) * series.length,
    marginTop: 0,
    marginLeft: labelPixels + 10,
    marginRight: intervalPlace.dx + 1,
    style: STYLE,
    ariaLabel: series.map((ending) => `${ending.id} ${percent(ending.rate)} (${interval(ending)})`).join(", "),
    x: { nice: true, ticks: isNarrow ? 3 : 4, tickFormat: "%", tickSize: 0, grid: true, label: null },
    y: { domain: series.map(({ id }) => id), padding: 0.35 },
    marks: [
      Plot.axisY({ label: null, tickSize: 0, textOverflow: "ellipsis", lineWidth: labelPixels / 12 }),
      Plot.barX(series, { x: "rate", y: "id", fill: "colour", title: ({ count }) => counted(count, "run") }),
      // The halo keeps an interval visible on a bar of any colour.
      Plot.ruleY(series, { x1: "low", x2: "high", y: "id", stroke: "var(--card)", strokeWidth: 4 }),
      Plot.ruleY(series, { x1: "low", x2: "high", y: "id", strokeWidth: 2 }),
      Plot.text(series, { ...column, ...ratePlace, text: ({ rate }) => percent(rate), fontWeight: 600 }),
      Plot.text(series, { ...column, ...intervalPlace, text: interval, fill: "var(--muted)" }),
    ],
    color: { type: "identity" },
  });
}

export function lengthsChart(series: Series[], bins: Result["histogram"], tickName: string, width: number): Element {
  const bars = series.flatMap(({ id, colour }) =>
    bins.counts[id].flatMap((runs, bin) => {
      const first = bins.from + bin * bins.width;
      const span =
        bins.width > 1 ? `${grouped(first)} to ${counted(first + bins.width - 1, tickName)}` : counted(first, tickName);
      // Lengths are whole, so a bar is centred on those that it holds.
      const [x1, x2] = [first - 0.5, first + bins.width - 0.5];
      return runs > 0 ? [{ x1, x2, runs, colour, title: `${id}: ${counted(runs, "run")} of ${span}` }] : [];
    }),
  );
  const wholeOnly = (value: number): string => (Number.isInteger(value) ? grouped(value) : "");
  // A lone bin would otherwise fill the chart.
  const { length } = Object.values(bins.counts)[0];
  const room = Math.max(0, 5 - length / 2);
  const domain = [-room, length + room].map((bin) => Math.max(0, bins.from + bin * bins.width) - 0.5);
  return Plot.plot({
    width,
    height: 260,
    marginTop: 26,
    marginLeft: 52,
    marginRight: 14,
    marginBottom: 38,
    style: STYLE,
    ariaLabel: `Histogram of run lengths in ${tickName}s, stacked by ending`,
    x: {
      domain,
      label: `${capitalised(tickName)}s`,
      labelAnchor: "center",
      labelArrow: false,
      tickSize: 0,
      tickPadding: 6,
      tickFormat: wholeOnly,
    },
    y: { label: "Runs", labelArrow: false, nice: true, ticks: 5, tickSize: 0, tickFormat: wholeOnly, grid: true },
    color: { type: "identity" },
    marks: [
      Plot.rectY(bars, { x1: "x1", x2: "x2", y: "runs", fill: "colour", title: "title", insetRight: 1 }),
      Plot.ruleY([0], { stroke: "var(--muted)" }),
    ],
  });
}
