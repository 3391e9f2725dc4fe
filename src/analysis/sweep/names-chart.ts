// A sweep over names, which may still be filling in: a row for each, since no line joins them.

import { clamp } from "../../common/numbers.ts";
import { ACCENT, type Chart } from "../../report/charts/chart.ts";
import { stroke, swatch } from "../../report/charts/key.ts";
import { levelsAround } from "../../report/charts/plane.ts";
import { drawRows } from "../../report/charts/rows.ts";
import { OPEN_EDGE, percentLabel, sentences, tickLabel } from "../../report/charts/text.ts";
import * as Plot from "../../report/plot/index.ts";
import { isOpen } from "../../stats/intervals.ts";
import { bestOf, type Series, seriesTitle } from "./series.ts";
import type { SweepSubject } from "./subject.ts";
import {
  bestSentence,
  gateLines,
  holdsGates,
  isFinished,
  labelsOf,
  movementSentence,
  pointName,
  readingLine,
} from "./wording.ts";

const SPREAD = 0.2;

/** A row's `item` is its place in `points`. */
export function namesChart({ sweep }: SweepSubject, series: Series): Chart {
  const {
    axes: [axis],
    points,
  } = sweep;
  const { isRate, readings, format } = series;
  const labels = labelsOf(axis);
  const best = bestOf(series)?.best;
  const hasGates = points.some((point) => gateLines(point).length > 0);
  const rows = points.map((point, item) => {
    const reading = readings[item];
    const gates = holdsGates(point)
      ? { text: "hold", colour: "var(--good)" }
      : { text: gateLines(point).length > 0 ? "fail" : "" };
    return {
      name: pointName(sweep, point),
      subLabel: labels[item],
      lines: [readingLine(series, reading), ...gateLines(point)],
      item,
      cells: [{ text: reading ? format(reading.value) : "–", isStrong: true }, ...(hasGates ? [gates] : [])],
      figures: { ...(!isRate && reading?.stats), ...reading },
    };
  });
  const ends = rows.flatMap(({ figures: { value, low, high, p10, p90 } }) =>
    [value, low, high, p10, p90].filter((end): end is number => Number.isFinite(end)),
  );
  const [least, most] = levelsAround(isRate ? [0, ...ends] : ends).domain;
  const at =
    (key: "value" | "low" | "high" | "p10" | "p90") =>
    ({ figures }: (typeof rows)[number]): number =>
      clamp(figures[key] ?? NaN, least, most);

  return {
    id: series.name,
    title: `${seriesTitle(series)}, by ${axis.path}`,
    note: sentences(
      readings.some((reading) => reading && isOpen(reading)) && OPEN_EDGE,
      best !== undefined && "A ring marks the highest point.",
      bestSentence(sweep, series),
      isFinished(sweep) && movementSentence([series]),
    ),
    draw: (canvas) =>
      drawRows(canvas, {
        rows,
        columns: [{ heading: isRate ? "Rate" : "Mean" }, ...(hasGates ? [{ heading: "Gates" }] : [])],
        isCompared: false,
        least,
        most,
        tickFormat: isRate ? percentLabel : tickLabel,
        key: [stroke("95% interval", ACCENT), ...(isRate ? [] : [swatch("middle 80% of runs", ACCENT, SPREAD)])],
        marks: (placed) => [
          isRate
            ? null
            : Plot.ruleY(placed, {
                y: "y",
                x1: at("p10"),
                x2: at("p90"),
                stroke: ACCENT,
                strokeWidth: 10,
                strokeOpacity: SPREAD,
              }),
          Plot.ruleY(placed, { y: "y", x1: at("low"), x2: at("high"), stroke: ACCENT, strokeWidth: 2 }),
          Plot.dot(placed, { y: "y", x: at("value"), r: 3.5, fill: ACCENT }),
          Plot.dot(
            placed.filter(({ item }) => item === best),
            { y: "y", x: at("value"), r: 7, stroke: ACCENT, strokeWidth: 1.5 },
          ),
        ],
      }),
  };
}
